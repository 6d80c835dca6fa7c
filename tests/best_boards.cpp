#include "best_boards.hpp"

#include <set>

#include "model/grid.hpp"

namespace test {

int matched_joins(const Puzzle& puzzle, const Board& board) {
  const auto side = [&](int row, int column, int which) {
    return puzzle.shown(board[{row, column}].value())[which];
  };
  int matched = 0;
  for (const auto [row, column] : detail::all_squares(puzzle.size)) {
    if (column > 0 && side(row, column, 3) == side(row, column - 1, 1)) ++matched;
    if (row > 0 && side(row, column, 0) == side(row - 1, column, 2)) ++matched;
  }
  return matched;
}

void check_standings(const Puzzle& puzzle, const Standings& standings) {
  REQUIRE(!standings.boards.empty());
  std::set<std::string> looks;
  for (const Board& board : standings.boards) {
    REQUIRE(verify(puzzle, board).valid);
    REQUIRE(Score{matched_joins(puzzle, board)} == standings.score);
    for (const Hint& hint : puzzle.hints) REQUIRE(board[hint.square] == hint.placement);
    REQUIRE(looks.insert(look_of(puzzle, board)).second);
  }
  REQUIRE(standings.boards_by_score.rbegin()->first == standings.score);
}

Puzzle spoilt(Puzzle puzzle) {
  std::set<int> hinted;
  for (const Hint& hint : puzzle.hints) hinted.insert(detail::index_of(hint.placement.piece));
  int piece = static_cast<int>(puzzle.pieces.size()) - 1;
  while (hinted.contains(piece)) --piece;
  *std::max_element(puzzle.pieces[piece].begin(), puzzle.pieces[piece].end()) = Colour{99};
  return puzzle;
}

const Puzzle& hard_puzzle() {
  static const Puzzle puzzle = generate({.size = {12, 12}, .hints = 2}).puzzle;
  return puzzle;
}

}  // namespace test
