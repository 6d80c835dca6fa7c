#pragma once

// Pieces are numbered by their places, from 1. A file may give them other ids.
#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// For `Puzzle::ids`: empty if they count up from 1.
std::vector<std::uint64_t> unless_plain(std::vector<std::uint64_t> ids);

/// Throws InputError unless the number that names this piece, where the first is `first_number`, is its id.
void expect_own_id(const Puzzle& puzzle, PieceNumber piece, int first_number = 1);
/// The same for each piece on a board.
void expect_own_ids(const Puzzle& puzzle, const Board& board, int first_number = 1);
/// And for each piece that a rule names.
void expect_own_ids_in_rules(const Puzzle& puzzle);

}  // namespace edgematch::detail
