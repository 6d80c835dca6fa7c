#pragma once

// A board as plain numbers, for other languages: the piece and the turns of each square, row by row. Piece 0
// is an empty square.
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/puzzle.hpp"

namespace edgematch {

/// Stands in an array for a square whose colours no piece has, which a Board gives piece number 0.
inline constexpr std::int16_t unknown_piece_in_array = INT16_MAX;

[[nodiscard]] inline std::size_t array_length(Size size) {
  return 2 * static_cast<std::size_t>(size.squares());
}

/// Throws InputError if the length does not suit the size, a piece is negative, or its turns are not 0 to 3.
[[nodiscard]] EDGEMATCH_API Board board_from_array(Size size, std::span<const std::int16_t> array);
/// Throws InputError if the length does not suit the board.
EDGEMATCH_API void board_to_array(const Board& board, std::span<std::int16_t> array);
EDGEMATCH_API void append_to_array(const Board& board, std::vector<std::int16_t>& array);
/// One after another.
[[nodiscard]] EDGEMATCH_API std::vector<std::int16_t> boards_to_array(std::span<const Board> boards);

}  // namespace edgematch
