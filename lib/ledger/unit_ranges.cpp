#include "ledger/unit_ranges.hpp"

#include "plan/unit_selection.hpp"

namespace edgematch::detail {

UnitRange units_of(Shard shard) {
  static_cast<void>(UnitSelection({}, shard));
  return {pass_units * (shard.index - 1) / shard.count, pass_units * shard.index / shard.count};
}

void UnitRanges::add(UnitRange range) {
  if (range.size() == 0) return;
  auto next = ends_.upper_bound(range.end);
  while (next != ends_.begin() && std::prev(next)->second >= range.first) {
    const auto [first, end] = *std::prev(next);
    range = {std::min(first, range.first), std::max(end, range.end)};
    ends_.erase(first);
  }
  ends_[range.first] = range.end;
}

std::vector<UnitRange> UnitRanges::gaps_in(UnitRange range) const {
  std::vector<UnitRange> gaps;
  for (const auto& [first, end] : ends_) {
    if (range.first < std::min(first, range.end)) gaps.push_back({range.first, std::min(first, range.end)});
    range.first = std::max(range.first, end);
  }
  if (range.first < range.end) gaps.push_back(range);
  return gaps;
}

std::uint64_t UnitRanges::count_in(UnitRange range) const {
  std::uint64_t count = range.size();
  for (const UnitRange gap : gaps_in(range)) count -= gap.size();
  return count;
}

}  // namespace edgematch::detail
