#include "ledger/best_boards.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"
#include "ledger/records.hpp"
#include "model/look.hpp"

namespace edgematch::detail {

ScoredBoard scored(const CheckedProblem& problem, Goal goal, Board board) {
  const Puzzle& puzzle = problem.puzzle;
  const Verdict verdict = verify(puzzle, board);
  Board rest = board;
  bool is_filled = true;
  for (const Square square : problem.open) {
    const Board::Cell cell = std::exchange(rest[square], std::nullopt);
    is_filled = is_filled && cell;
    if (cell && verdict.valid && !std::ranges::binary_search(problem.pool, index_of(cell->piece)))
      throw InputError("a board has a piece that is excluded");
  }
  const bool suits_goal = goal == Goal::joins ? is_filled : verdict.mismatches.empty();
  if (!verdict.valid || !verdict.hints_held || !suits_goal) {
    throw InputError(goal == Goal::joins
                         ? "a board is not whole and legal, or does not hold the hints"
                         : "a board is not legal, has a mismatch, or does not hold the hints");
  }
  if (look_of(puzzle, rest) != look_of(puzzle, problem.hinted))
    throw InputError("a board differs outside its region");
  std::string look;
  for (const auto& piece : least_rotation(look_of(puzzle, board), puzzle.size, board_rotations(puzzle))) {
    look += piece ? '+' : '-';
    if (piece) append_colours(look, *piece);
  }
  return {std::move(board), {Placed{verdict.placed}, Score{verdict.score}}, std::move(look)};
}

BestBoards::BestBoards(const CheckedProblem& problem, Goal goal) : totals_{.goal = goal} {
  const auto is_filled = [&](std::optional<Square> square) {
    return square && (problem.hinted[*square] || problem.is_open(*square));
  };
  int joins = 0;
  for (const Square square : all_squares(problem.puzzle.size)) {
    for (const Side side : {right, down})
      joins += is_filled(square) && is_filled(neighbour(problem.puzzle.size, square, side)) ? 1 : 0;
  }
  totals_.perfect = Score{joins};
}

bool BestBoards::offer(const ScoredBoard& entry) {
  if (entry.rank < rank()) return false;
  if (entry.rank > rank()) by_look_.clear();
  std::tie(totals_.placed, totals_.score) = entry.rank;
  const auto [kept, is_new] = by_look_.try_emplace(entry.look, entry.board);
  if (!is_new) {
    if (!(entry.board.cells() < kept->second.cells())) return false;
    kept->second = entry.board;
  }
  if (by_look_.size() > Standings::most_boards) by_look_.erase(std::prev(by_look_.end()));
  return by_look_.contains(entry.look);
}

void BestBoards::add(const WorkCounts& counts) {
  for (const auto& [measure, boards] : counts.boards)
    (totals_.goal == Goal::joins ? totals_.boards_by_score[Score{measure}]
                                 : totals_.boards_by_placed[Placed{measure}]) += boards;
  totals_.nodes += counts.nodes();
  add_by_depth(totals_.nodes_by_depth, counts.nodes_by_depth);
  totals_.device_time += counts.seconds;
}

Standings BestBoards::standings() const {
  Standings standings = totals_;
  for (const auto& [look, board] : by_look_) standings.boards.push_back(board);
  // The host's boards, and those of work that was cut off, are in no record of counts.
  Count& best = totals_.goal == Goal::joins ? standings.boards_by_score[totals_.score]
                                            : standings.boards_by_placed[totals_.placed];
  best = std::max(best, Count(by_look_.size()));
  return standings;
}

}  // namespace edgematch::detail
