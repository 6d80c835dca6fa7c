#pragma once

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

using ColourNames = std::array<std::string, max_colours + 1>;

/// As the public one, but names each colour as a file did.
void check_fillable(const Puzzle& puzzle, const ColourNames& colour_names);

/// The part of that check which counts pieces, not colours.
void check_piece_kinds(const Puzzle& puzzle);
/// True if the pieces have a rim, and pass that part.
bool rim_closes(const Puzzle& puzzle);
/// The other part: false if some colour must be left unmatched, because it occurs an odd number of times.
bool colours_can_pair(const Puzzle& puzzle);

}  // namespace edgematch::detail
