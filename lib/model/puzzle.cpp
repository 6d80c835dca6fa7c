#include "edgematch/puzzle.hpp"

#include "edgematch/errors.hpp"
#include "model/grid.hpp"
#include "model/rectangle.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

void detail::check_size(Size size) {
  if (size.width < 1 || size.height < 1 || size.width > max_board_side || size.height > max_board_side) {
    throw InputError(concat("a board of ", to_string(size), " is outside the limits of 1x1 to ",
                            max_board_side, "x", max_board_side, " squares"));
  }
}

Piece turned(const Piece& piece, Turns turns) {
  Piece result{};
  for (const Side side : all_sides) result[(side + static_cast<int>(turns)) % 4] = piece[side];
  return result;
}

Piece Puzzle::shown(Placement placement) const {
  const int index = index_of(placement.piece);
  if (index < 0 || index >= std::ssize(pieces)) {
    throw InputError(concat("there is no piece ", index + 1, ": the puzzle has pieces 1 to ", pieces.size()));
  }
  return turned(pieces[index], placement.turns);
}

Board::Board(Size size) : size_(size) {
  check_size(size);
  cells_.resize(size.squares());
}

static int checked_index(Size size, Square square) {
  if (!contains(size, square)) {
    throw InputError(concat("square ", to_string(square), " is not on a ", to_string(size), " board"));
  }
  return index_of(size, square);
}

const Board::Cell& Board::operator[](Square square) const { return cells_[checked_index(size_, square)]; }

Board::Cell& Board::operator[](Square square) { return cells_[checked_index(size_, square)]; }

std::vector<Hint> Board::as_hints() const {
  std::vector<Hint> hints;
  for (int index = 0; index < size_.squares(); ++index) {
    if (cells_[index]) hints.push_back({square_at(size_, index), *cells_[index]});
  }
  return hints;
}

Problem::Problem(Puzzle whole) : puzzle(std::move(whole)) {}

std::vector<Square> rectangle(Square corner, Square opposite) {
  const auto [top, bottom] = std::minmax(corner.row, opposite.row);
  const auto [leftmost, rightmost] = std::minmax(corner.column, opposite.column);
  std::vector<Square> squares;
  for (int row = top; row <= bottom; ++row) {
    for (int column = leftmost; column <= rightmost; ++column) squares.push_back({row, column});
  }
  return squares;
}

Rectangle detail::rectangle_around(std::span<const Square> squares, Size board) {
  if (squares.empty()) return {{}, board};
  for (const Square square : squares) checked_index(board, square);
  const auto [top, bottom] = std::ranges::minmax(squares, {}, &Square::row);
  const auto [first, last] = std::ranges::minmax(squares, {}, &Square::column);
  return {{top.row, first.column}, {last.column - first.column + 1, bottom.row - top.row + 1}};
}

Board crop_to_region(const Board& board, const std::vector<Square>& region) {
  if (region.empty()) return board;
  const Rectangle around = rectangle_around(region, board.size());
  Board part(around.size);
  for (const Square square : around.squares())
    part[{square.row - around.top_left.row, square.column - around.top_left.column}] = board[square];
  return part;
}

}  // namespace edgematch
