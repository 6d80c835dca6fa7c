#include "model/look.hpp"

#include "model/grid.hpp"

namespace edgematch::detail {

Look look_of(const Puzzle& puzzle, const Board& board) {
  Look look;
  look.reserve(board.cells().size());
  for (const auto& cell : board.cells())
    look.push_back(cell ? std::optional(puzzle.shown(*cell)) : std::nullopt);
  return look;
}

std::vector<Turns> board_rotations(const Puzzle& puzzle) {
  if (!puzzle.pieces_turn) return {Turns{0}};
  if (puzzle.size.width != puzzle.size.height) return {Turns{0}, Turns{2}};
  return {Turns{0}, Turns{1}, Turns{2}, Turns{3}};
}

static Square rotated(Square square, Size size, Turns turns) {
  const auto [row, column] = square;
  const std::array<Square, 4> targets{{{row, column},
                                       {column, size.height - 1 - row},
                                       {size.height - 1 - row, size.width - 1 - column},
                                       {size.width - 1 - column, row}}};
  return targets[static_cast<int>(turns)];
}

Hint rotated(const Hint& piece, Size size, Turns turns) {
  const int sum = static_cast<int>(piece.placement.turns) + static_cast<int>(turns);
  return {rotated(piece.square, size, turns), {piece.placement.piece, static_cast<Turns>(sum % 4)}};
}

Look rotated(const Look& look, Size size, Turns turns) {
  Look result(look.size());
  for (int index = 0; index < size.squares(); ++index) {
    if (look[index])
      result[index_of(size, rotated(square_at(size, index), size, turns))] = turned(*look[index], turns);
  }
  return result;
}

Look least_rotation(const Look& look, Size size, std::span<const Turns> rotations) {
  Look least = look;
  for (const Turns turns : rotations) least = std::min(least, rotated(look, size, turns));
  return least;
}

void append_colours(std::string& key, const Piece& piece) {
  for (const Colour colour : piece) key += static_cast<char>(colour);
}

}  // namespace edgematch::detail
