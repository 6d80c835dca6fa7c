#pragma once

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// As the public one, but names each colour by the number that a file gave it.
void check_fillable(const Puzzle& puzzle, const std::array<std::uint64_t, max_colours + 1>& colour_names);

/// The part of that check which counts pieces, not colours.
void check_piece_kinds(const Puzzle& puzzle);
/// The other part: false if some colour must be left unmatched, because it occurs an odd number of times.
bool colours_can_pair(const Puzzle& puzzle);

}  // namespace edgematch::detail
