#pragma once

// How a hunt weighs the colours in a SideMerit.
#include "guided/merit.hpp"

namespace edgematch::detail {

struct SideWeights {
  /// Empty if the free sides do not fit a SideMerit, or have too few colours for it to tell boards apart.
  static std::optional<SideWeights> of(const MeritTable& merit, const FullRecipe& recipe,
                                       const Guidance& guidance);

  /// The same merit as a table in `merit_unit`s, with the stocks of `like`.
  [[nodiscard]] MeritTable as_table(const MeritTable& like) const;

  /// By colour, what its number of free sides is multiplied by before it is squared.
  std::vector<int> by_colour;
  /// About what the merit gains when a board has e times as many ways to be finished.
  double per_nat = 0;
};

}  // namespace edgematch::detail
