#pragma once

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// If the pieces are Eternity II's, in any order, turn and numbering: for each colour, its number in the
/// community's board viewer.
std::optional<std::array<Colour, max_colours + 1>> official_colours(const Puzzle& puzzle);

}  // namespace edgematch::detail
