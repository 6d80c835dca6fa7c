#pragma once

#include "plan/tree.hpp"

namespace edgematch::detail {

/// How the theory treats the sides of pieces that are already placed.
enum class OpenSides {
  anonymous,  ///< like any other join, as in the published figures
  coloured,   ///< by how common their colours still are, which is what tells one partial board from another
};

/// Brendan Owen's complex theory: the expected number of ways to fill the first 1, 2, ... squares of `order`,
/// given the pieces on `fixed` and those in `pool`. It is the number of ways to lay pieces of the right
/// kinds, times the chance that all the joins made so far match.
std::vector<double> complex_theory(const Puzzle& puzzle, const Board& fixed, std::span<const int> pool,
                                   std::span<const Square> order, OpenSides open_sides);

}  // namespace edgematch::detail
