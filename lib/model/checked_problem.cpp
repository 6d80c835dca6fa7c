#include "model/checked_problem.hpp"

#include <set>

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"
#include "model/fillable.hpp"
#include "model/grid.hpp"
#include "model/piece_ids.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

/// Checks the limits and the hints, and returns the hints as a board.
static Board checked_hints(const Puzzle& puzzle) {
  check_size(puzzle.size);
  if (puzzle.pieces.empty()) throw InputError("the puzzle has no pieces");
  if (puzzle.pieces.size() > max_pieces) {
    throw InputError(concat(puzzle.pieces.size(), " pieces are more than the limit of 1,024"));
  }
  Board board(puzzle.size);
  for (const auto& [square, placement] : puzzle.hints) {
    auto& cell = board[square];
    if (cell && cell != placement) {
      throw InputError(
          concat(to_string(square), " has two hints, ", to_string(*cell), " and ", to_string(placement)));
    }
    cell = placement;
  }
  Puzzle unhinted = puzzle;
  unhinted.hints.clear();
  const Verdict verdict = verify(unhinted, board);
  if (verdict.faults.empty()) return board;
  constexpr std::size_t most_shown = 8;
  std::string message = "the hints cannot all hold: " + verdict.faults.front().description;
  for (std::size_t i = 1; i < std::min(verdict.faults.size(), most_shown); ++i) {
    message += "; " + verdict.faults[i].description;
  }
  throw InputError(message);
}

void check_puzzle(const Puzzle& puzzle) { checked_hints(puzzle); }

CheckedProblem::CheckedProblem(const Problem& problem, Purpose purpose)
    : puzzle(problem.puzzle), hinted(checked_hints(puzzle)), given_region(problem.region) {
  puzzle.hints = hinted.as_hints();
  expect_own_ids(puzzle, hinted);
  puzzle.ids.clear();

  const auto region = problem.region.empty() ? all_squares(puzzle.size) : problem.region;
  for (const Square square : std::set(region.begin(), region.end())) {
    if (!hinted[square]) open.push_back(square);
  }
  whole_board = std::ssize(open) + std::ssize(puzzle.hints) == puzzle.size.squares();

  std::vector<bool> allowed(puzzle.pieces.size(), true);
  for (const PieceNumber piece : problem.excluded) {
    check_piece_number(problem.puzzle, piece);
    allowed[index_of(piece)] = false;
  }
  for (const Hint& hint : puzzle.hints) allowed[index_of(hint.placement.piece)] = false;
  for (int piece = 0; piece < std::ssize(allowed); ++piece) {
    if (allowed[piece]) pool.push_back(piece);
  }
  if (pool.size() < open.size()) {
    throw InputError(concat(pool.size(), " pieces are left for ", open.size(), " empty squares"));
  }
  if (purpose == Purpose::best_board) {
    check_piece_kinds(puzzle);
  } else if (whole_board) {
    check_fillable(puzzle);
  }
}

}  // namespace edgematch
