#include "ledger/finished_passes.hpp"

namespace edgematch::detail {

bool FinishedPasses::add(const UnitsRecord& record) {
  UnitSet& finished = units_[record.pass];
  const bool is_new = (finished & interval_of(record.units)).empty();
  finished += interval_of(record.units);
  if (!record.cuts_nothing) cut_.insert(record.pass);
  units_by_order_[record.pass][record.order] += record.units.size();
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
  return std::ranges::any_of(
      units_, [&](const auto& entry) { return cuts_nothing(entry.first) && share_done(entry.first) == 1; });
}

std::optional<std::size_t> FinishedPasses::main_order(const PassId& pass) const {
  const auto found = units_by_order_.find(pass);
  if (found == units_by_order_.end()) return std::nullopt;
  return std::ranges::max_element(found->second, {}, [](const auto& entry) { return entry.second; })->first;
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
