#include "model/refill.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

CheckedProblem refill_problem(const CheckedProblem& whole, const Board& board,
                              std::span<const Square> squares) {
  CheckedProblem part = whole;
  part.hinted = board;
  std::erase_if(part.open,
                [&](Square square) { return std::ranges::find(squares, square) == squares.end(); });
  for (const Square square : part.open) part.hinted[square].reset();
  const std::vector<Hint> fixed = part.hinted.as_hints();
  for (const Hint& piece : fixed) std::erase(part.pool, index_of(piece.placement.piece));
  part.whole_board = std::ssize(fixed) + std::ssize(part.open) == whole.puzzle.size.squares();
  part.update_moves();
  return part;
}

Board legal_start(const Puzzle& puzzle, Board board) {
  const auto refuse_unless = [&](bool hints_count, const char* what, const char* advice) {
    for (const Fault& fault : verify(puzzle, board).faults) {
      if (fault.kind != Fault::Kind::mismatch && (hints_count || fault.kind != Fault::Kind::hint))
        throw InputError(concat("the board to start from ", what, ": ", fault.description, advice));
    }
  };
  refuse_unless(false, "is not legal", "");
  for (const auto& [square, placement] : puzzle.hints) {
    if (!board[square]) board[square] = placement;
  }
  refuse_unless(true, "does not hold the hints", ". --no-hints drops those of the puzzle's file");
  // A symmetric piece may have had another turn that looks the same.
  for (const auto& [square, placement] : puzzle.hints) board[square] = placement;
  return board;
}

CheckedProblem best_board_problem(const Puzzle& puzzle, const MaximizeOptions& options) {
  CheckedProblem problem(puzzle, Purpose::best_board);
  const Board start = options.from ? legal_start(puzzle, *options.from) : problem.hinted;
  for (const Square square : options.region)
    static_cast<void>(start[square]);  // throws if it is off the board
  if (!options.region.empty()) problem = refill_problem(problem, start, options.region);
  for (const PieceNumber piece : options.excluded) {
    check_piece_number(puzzle, piece);
    std::erase(problem.pool, index_of(piece));
    for (const Square square : problem.open) {
      if (start[square] && start[square]->piece == piece) {
        throw InputError(concat("piece ", static_cast<int>(piece),
                                " is excluded, but the board to start from has it on ", to_string(square),
                                ": empty that square"));
      }
    }
  }
  if (options.goal == Goal::joins && problem.pool.size() < problem.open.size()) {
    throw InputError(concat(problem.pool.size(), " pieces are left for ", problem.open.size(),
                            " empty squares. The goals pieces and rows allow that"));
  }
  problem.update_moves();
  problem.expect_a_move_for_each_square();
  return problem;
}

Board cut_to_goal(const CheckedProblem& problem, Goal goal, std::span<const Square> order, Board board) {
  if (goal == Goal::joins) return board;
  if (const auto fixed = verify(problem.puzzle, problem.hinted).mismatches; !fixed.empty()) {
    throw InputError(concat("the goal ", to_string(goal), " allows no mismatch, but ",
                            to_string(fixed.front().first), " and ", to_string(fixed.front().second),
                            " have one, outside the region"));
  }
  if (goal == Goal::rows) {
    Board rows = problem.hinted;
    for (const Square square : order) {
      rows[square] = board[square];
      if (!verify(problem.puzzle, rows).mismatches.empty()) rows[square].reset();
      if (!rows[square]) break;
    }
    return rows;
  }
  // A piece with one mismatch need never go if its neighbour can, so those are settled first.
  for (std::vector<Join> joins; !(joins = verify(problem.puzzle, board).mismatches).empty();) {
    const auto worth_removing = [&](Square square) {
      const auto mismatches =
          std::ranges::count(joins, square, &Join::first) + std::ranges::count(joins, square, &Join::second);
      return problem.is_open(square) ? mismatches : 0;
    };
    const Join join = std::ranges::min(
        joins, {}, [&](Join one) { return std::min(worth_removing(one.first), worth_removing(one.second)); });
    board[std::ranges::max(join.first, join.second, {}, worth_removing)].reset();
  }
  return board;
}

std::optional<Board> filled_anyhow(const CheckedProblem& problem, Board board, std::span<const Square> kept) {
  PieceChoices choices = problem.moves.pieces_at(problem.open);
  std::vector<int> before;
  for (const Square square : problem.open) {
    const Board::Cell& cell = board[square];
    before.push_back(cell ? index_of(cell->piece) : no_piece);
    if (std::ranges::count(kept, square) > 0) choices[before.size() - 1] = {before.back()};
  }
  const std::vector<int> pieces = match_pieces(choices, before);
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    if (pieces[index] == no_piece) return std::nullopt;
    if (pieces[index] == before[index]) continue;
    Move move = make_move(pieces[index], 0);
    while (!problem.moves.takes(problem.open[index], move)) ++move;
    board[problem.open[index]] = placement_of(move);
  }
  return board;
}

int faultless_measure(const CheckedProblem& problem, Goal goal) {
  const Verdict fixed = verify(problem.puzzle, problem.hinted);
  if (goal != Goal::joins) return fixed.placed + static_cast<int>(problem.open.size());
  int joins = fixed.score;
  for (const Square square : problem.open) {
    for (const Side side : all_sides) {
      const auto next = neighbour(problem.puzzle.size, square, side);
      if (next && (problem.hinted[*next] || (problem.is_open(*next) && *next < square))) ++joins;
    }
  }
  return joins;
}

}  // namespace edgematch::detail
