#include "ledger/finished_passes.hpp"

namespace edgematch::detail {

bool FinishedPasses::add(const UnitsRecord& record) {
  UnitRanges& finished = units_[record.pass];
  const bool is_new = finished.count_in(record.units) == 0;
  finished.add(record.units);
  if (record.cuts_nothing) uncut_.insert(record.pass);
  return is_new;
}

std::vector<UnitRange> FinishedPasses::gaps_in(const PassId& pass, UnitRange units) const {
  const auto finished = units_.find(pass);
  return finished == units_.end() ? UnitRanges{}.gaps_in(units) : finished->second.gaps_in(units);
}

double FinishedPasses::share_done(const PassId& pass, UnitRange units) const {
  const auto finished = units_.find(pass);
  if (finished == units_.end() || units.size() == 0) return 0;
  return static_cast<double>(finished->second.count_in(units)) / static_cast<double>(units.size());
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
