#include "edgematch/board_array.hpp"

#include "edgematch/errors.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

static void check_array_length(Size size, std::size_t length) {
  if (length == array_length(size)) return;
  throw InputError(concat("a ", to_string(size), " board is ", array_length(size),
                          " numbers, a piece and turns for each square, but the array has ", length));
}

Board board_from_array(Size size, std::span<const std::int16_t> array) {
  Board board(size);
  check_array_length(size, array.size());
  for (int index = 0; index < size.squares(); ++index) {
    const int piece = array[2 * index];
    const int turns = array[2 * index + 1];
    if (piece == 0) continue;
    const Square square = square_at(size, index);
    if (piece < 0 || turns < 0 || turns > 3) {
      throw InputError(concat(to_string(square), " holds ", piece, "/", turns,
                              ", but pieces count from 1, with 0 for an empty square, and turns are 0 to 3"));
    }
    board[square] = Placement{static_cast<PieceNumber>(piece == unknown_piece_in_array ? 0 : piece),
                              static_cast<Turns>(turns)};
  }
  return board;
}

void board_to_array(const Board& board, std::span<std::int16_t> array) {
  check_array_length(board.size(), array.size());
  auto next = array.begin();
  for (const Board::Cell& cell : board.cells()) {
    const auto [piece, turns] = cell.value_or(Placement{});
    *next++ = cell && piece == PieceNumber{0} ? unknown_piece_in_array : static_cast<std::int16_t>(piece);
    *next++ = static_cast<std::int16_t>(turns);
  }
}

void append_to_array(const Board& board, std::vector<std::int16_t>& array) {
  const std::size_t length = array_length(board.size());
  array.resize(array.size() + length);
  board_to_array(board, std::span(array).last(length));
}

std::vector<std::int16_t> boards_to_array(std::span<const Board> boards) {
  std::vector<std::int16_t> array;
  for (const Board& board : boards) append_to_array(board, array);
  return array;
}

}  // namespace edgematch
