#pragma once

// The ranks of the children that one level has seen, from which its cut follows.
#include <span>

#include "guided/beam/stage_walker.hpp"

namespace edgematch::detail {

class RankHistogram {
 public:
  /// `window` is the rank at which the bins start. The first and the last bin also take the ranks beyond
  /// them.
  explicit RankHistogram(int window) : window_(window), bins_(BINS) {}

  /// Adds a kernel's counts, each of which stands for `weight` children.
  void add(std::span<const uint> counts, double weight);

  /// The same, with a guess at the children below the floor. Without that, a cut would fall without end once
  /// more of the tree has come than the children above the old floors can fill.
  void add_with_tail(std::span<const uint> counts, double weight, int floor);

  [[nodiscard]] double above(int cut) const;
  /// The cut that keeps about so many of the children. Empty if it has not seen more than that.
  [[nodiscard]] std::optional<int> cut_for(double nodes) const;
  /// With a floor a little lower, so that the cut can fall as more of the tree comes.
  [[nodiscard]] LevelCut with_floor(int cut) const { return {cut, floor_below(cut, merit_unit / 2)}; }
  /// A floor this far below a cut. Near the start of the window it is NO_CUT.
  [[nodiscard]] int floor_below(int cut, int margin) const {
    return cut - margin > window_ + bin_width ? cut - margin : NO_CUT;
  }

 private:
  static constexpr int bin_width = 1 << NOISE_BITS;

  int window_;
  std::vector<double> bins_;
};

}  // namespace edgematch::detail
