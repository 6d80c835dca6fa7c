#include "ledger/finished_passes.hpp"

namespace edgematch::detail {

bool FinishedPasses::add(const UnitsRecord& record) {
  UnitSet& finished = units_[record.pass];
  const bool is_new = (finished & interval_of(record.units)).empty();
  finished += interval_of(record.units);
  if (record.cuts_nothing) uncut_.insert(record.pass);
  return is_new;
}

std::vector<UnitRange> FinishedPasses::gaps_in(const PassId& pass, UnitRange units) const {
  UnitSet left(interval_of(units));
  if (units_.contains(pass)) left -= units_.at(pass);
  std::vector<UnitRange> gaps;
  for (const UnitInterval& gap : left) gaps.push_back({gap.lower(), gap.upper()});
  return gaps;
}

double FinishedPasses::share_done(const PassId& pass, UnitRange units) const {
  const auto finished = units_.find(pass);
  if (finished == units_.end() || units.size() == 0) return 0;
  return static_cast<double>((finished->second & interval_of(units)).size()) /
         static_cast<double>(units.size());
}

bool FinishedPasses::is_exhaustive() const {
  return std::any_of(uncut_.begin(), uncut_.end(), [&](const PassId& pass) { return share_done(pass) == 1; });
}

PassId FinishedPasses::widest(const std::optional<PassId>& like) const {
  PassId best;
  for (const auto& [pass, units] : units_) {
    if (like && (pass.plan != like->plan || pass.seed != like->seed)) continue;
    if (std::pair(pass.width, share_done(pass)) > std::pair(best.width, share_done(best))) best = pass;
  }
  return best;
}

}  // namespace edgematch::detail
