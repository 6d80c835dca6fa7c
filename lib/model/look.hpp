#pragma once

// When two boards are the same solution. Twins make numbered boards differ that look alike, and a board can
// be rotated as a whole. So boards are compared by their colours, in the least of their rotations.
#include <span>

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// The colours of each square, row by row.
using Look = std::vector<std::optional<Piece>>;

Look look_of(const Puzzle& puzzle, const Board& board);

/// The rotations that lay the board on itself, the identity first. They need pieces that turn.
std::vector<Turns> board_rotations(const Puzzle& puzzle);
/// For both, `turns` must be one of the board's rotations.
Hint rotated(const Hint& piece, Size size, Turns turns);
Look rotated(const Look& look, Size size, Turns turns);
/// The canonical form: it is equal for all looks that these rotations turn into each other.
Look least_rotation(const Look& look, Size size, std::span<const Turns> rotations);

/// Adds four bytes to a compact form of a look, for sets.
void append_colours(std::string& key, const Piece& piece);

}  // namespace edgematch::detail
