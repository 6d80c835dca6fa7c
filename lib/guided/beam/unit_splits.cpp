#include "guided/beam/unit_splits.hpp"

#include <cmath>

namespace edgematch::detail {

std::vector<UnitSplit> splits_for(std::span<const double> widths) {
  // With fewer nodes to a row of digits, ranges of units would differ much by luck.
  constexpr double least_nodes = 1024;
  // Each split ends a stage, so it should be worth that. A member's hash has 29 bits.
  constexpr int least_bits = 3;
  constexpr int most_bits = 29;
  std::vector<UnitSplit> splits;
  int bits = 0;
  for (std::size_t level = 0; level + 1 < widths.size(); ++level) {
    const int wanted =
        std::min(std::ilogb(std::ranges::min(widths.subspan(level)) / least_nodes), unit_bits - least_bits);
    if (wanted < bits + least_bits) continue;
    splits.push_back({static_cast<int>(level) + 1, std::min(wanted - bits, most_bits)});
    bits += splits.back().bits;
  }
  splits.push_back({std::max(static_cast<int>(widths.size()), 1), std::min(unit_bits - bits, most_bits)});
  return splits;
}

Dealing UnitFilter::dealing(int from, int to) const {
  int bits_left = unit_bits;
  for (const UnitSplit& split : splits_) {
    bits_left -= split.bits;
    if (split.depth <= from || split.depth > to) continue;
    const std::uint64_t digits = std::uint64_t{1} << split.bits;
    return {.digit_bits = narrow(split.bits),
            .low_digit = narrow((units_.first >> bits_left) % digits),
            .high_digit = narrow(((units_.end - 1) >> bits_left) % digits),
            .low_edge_is_foreign = units_.first % (std::uint64_t{1} << bits_left) != 0 ? 1U : 0U,
            .drops_outside = keeps_foreign_ ? 0U : 1U,
            .drops_foreign = !keeps_foreign_ && &split == &splits_.back() ? 1U : 0U};
  }
  return {};
}

double UnitFilter::share_at(int depth) const {
  if (keeps_foreign_) return 1;
  if (depth >= splits_.back().depth) return units_.share();
  int bits = 0;
  for (const UnitSplit& split : splits_) bits += split.depth <= depth ? split.bits : 0;
  const std::uint64_t rows =
      ((units_.end - 1) >> (unit_bits - bits)) - (units_.first >> (unit_bits - bits)) + 1;
  return std::ldexp(static_cast<double>(rows), -bits);
}

}  // namespace edgematch::detail
