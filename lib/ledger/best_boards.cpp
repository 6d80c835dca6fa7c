#include "ledger/best_boards.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"
#include "ledger/records.hpp"
#include "model/grid.hpp"

namespace edgematch::detail {
namespace {

std::string look_of(const Puzzle& puzzle, const Board& board, int turns) {
  const Size size = puzzle.size;
  std::string look(4 * board.cells().size(), '\0');
  for (auto [square, placement] : board.as_hints()) {
    Size seen = size;
    for (int turn = 0; turn < turns; ++turn) {
      square = {square.column, seen.height - 1 - square.row};
      seen = {seen.height, seen.width};
    }
    const Piece piece = turned(puzzle.shown(placement), static_cast<Turns>(turns));
    for (const Side side : all_sides)
      look[4 * index_of(size, square) + side] = static_cast<char>(piece[side]);
  }
  return look;
}

}  // namespace

ScoredBoard scored(const Puzzle& puzzle, Board board) {
  const Verdict verdict = verify(puzzle, board);
  if (!verdict.valid || !verdict.hints_held || verdict.placed != puzzle.size.squares())
    throw InputError("a board is not whole and legal, or does not hold the hints");
  std::string look = look_of(puzzle, board, 0);
  const int step = !puzzle.pieces_turn ? 4 : puzzle.size.width == puzzle.size.height ? 1 : 2;
  for (int turns = step; turns < 4; turns += step) look = std::min(look, look_of(puzzle, board, turns));
  return {std::move(board), Score{verdict.score}, std::move(look)};
}

bool BestBoards::offer(const ScoredBoard& entry) {
  if (entry.score < standings_.score) return false;
  if (entry.score > standings_.score) {
    standings_.score = entry.score;
    standings_.boards.clear();
    looks_.clear();
  }
  if (looks_.size() == Standings::most_boards || !looks_.insert(entry.look).second) return false;
  standings_.boards.push_back(entry.board);
  return true;
}

void BestBoards::add(const StintRecord& stint) {
  for (const auto& [score, boards] : stint.boards_by_score) standings_.boards_by_score[score] += boards;
  for (const Count& nodes : stint.nodes_by_depth) standings_.nodes += nodes;
  add_by_depth(standings_.nodes_by_depth, stint.nodes_by_depth);
  standings_.device_time += stint.seconds;
}

}  // namespace edgematch::detail
