#include "ledger/best_boards.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"
#include "ledger/records.hpp"
#include "model/look.hpp"

namespace edgematch::detail {

ScoredBoard scored(const Puzzle& puzzle, Board board) {
  const Verdict verdict = verify(puzzle, board);
  if (!verdict.valid || !verdict.hints_held || verdict.placed != puzzle.size.squares())
    throw InputError("a board is not whole and legal, or does not hold the hints");
  std::string look;
  for (const auto& piece : least_rotation(look_of(puzzle, board), puzzle.size, board_rotations(puzzle)))
    append_colours(look, piece.value());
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
