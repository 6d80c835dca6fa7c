#include "guided/depth_first/merit_histogram.hpp"

namespace edgematch::detail {

void MeritHistogram::add(const LevelSample& sample) {
  const double cut_bin = static_cast<double>(sample.cut) / merit_bin_width - sample.first_bin;
  double kept = 0;
  for (std::uint32_t bin = 0; bin < MERIT_BINS; ++bin)
    kept += sample.moves[bin] * std::clamp(bin + 1 - cut_bin, 0.0, 1.0);
  // Kernels sample at rates of their own, so the counts are scaled to the nodes that the level really kept.
  // With fewer in the sample than this, that would be mostly chance.
  constexpr double few = 4;
  const double weight = (static_cast<double>(sample.nodes) + few * int{MOVES_PER_SAMPLE}) / (kept + few);
  for (std::uint32_t bin = 0; bin < MERIT_BINS; ++bin) {
    if (sample.moves[bin] != 0) bins_[sample.first_bin + bin] += weight * sample.moves[bin];
  }
}

std::uint32_t MeritHistogram::cut_for(double nodes) const {
  for (const auto& [bin, moves] : bins_) {
    if (moves > nodes) return static_cast<std::uint32_t>((bin + 1 - nodes / moves) * merit_bin_width);
    nodes -= moves;
  }
  return 0;
}

}  // namespace edgematch::detail
