#include "guided/beam/rank_histogram.hpp"

#include <cmath>
#include <numeric>

namespace edgematch::detail {

void RankHistogram::add(std::span<const uint> counts, double weight) {
  for (std::size_t bin = 0; bin < bins_.size(); ++bin) bins_[bin] += weight * counts[bin];
}

void RankHistogram::add_with_tail(std::span<const uint> counts, double weight, int floor) {
  // Each nat lower has about e times as many children.
  constexpr double rise = 1.0 * bin_width / merit_unit;
  add(counts, weight);
  double above = weight * std::accumulate(counts.begin(), counts.end(), 0.0);
  for (int bin = (floor - window_) / bin_width - 1; floor != NO_CUT && bin >= 0; --bin) {
    bins_[bin] += rise * above;
    above += rise * above;
  }
}

double RankHistogram::above(int cut) const {
  double sum = 0;
  for (int bin = BINS - 1; bin >= 0 && window_ + (bin + 1) * bin_width > cut; --bin)
    sum += bins_[bin] * std::min(window_ + (bin + 1) * bin_width - cut, bin_width) / bin_width;
  return sum;
}

std::optional<int> RankHistogram::cut_for(double nodes) const {
  double above = 0;
  for (int bin = BINS - 1; bin >= 0; above += bins_[bin--]) {
    if (above + bins_[bin] <= nodes) continue;
    // A bin's ranks may all be at its bottom. So it is not divided if the beam's life depends on it.
    const bool is_whole = 8 * above <= nodes;
    if (bin == 0) return is_whole ? NO_CUT : window_ + bin_width;
    const double kept = is_whole ? 1 : (nodes - above) / bins_[bin];
    return window_ + (bin + 1) * bin_width - static_cast<int>(std::ceil(kept * bin_width));
  }
  return std::nullopt;
}

}  // namespace edgematch::detail
