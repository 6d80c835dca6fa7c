#include "model/checked_problem.hpp"

#include <set>

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"
#include "model/fillable.hpp"
#include "model/grid.hpp"
#include "model/piece_ids.hpp"
#include "model/rules.hpp"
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
  const auto has_colour_128 = [](const Piece& piece) { return std::ranges::count(piece, Colour{128}) > 0; };
  if (puzzle.match == Match::halves && std::ranges::any_of(puzzle.pieces, has_colour_128))
    throw InputError("halves are colours from -127 to 127, and 128 is none of them");
  check_rules(puzzle);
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

/// The count would depend on the hint's turn, which the search does not choose.
static void expect_no_hint_beside_region(const CheckedProblem& problem) {
  for (const Rule& rule : problem.puzzle.rules) {
    const Square square = rule.squares.front();
    if (rule.kind != Rule::Kind::hint || problem.is_open(square) || problem.hinted[square]) continue;
    if (std::ranges::any_of(all_sides, [&](Side side) { return problem.is_open(beside(square, side)); }))
      throw InputError(concat("the ", to_string(rule),
                              " touches the region, so its turn matters: give that, or add ",
                              to_string(square), " to the region"));
  }
}

CheckedProblem::CheckedProblem(const Problem& problem, Purpose purpose)
    : puzzle(problem.puzzle), hinted(checked_hints(puzzle)), given_region(problem.region) {
  puzzle.hints = hinted.as_hints();
  expect_own_ids(puzzle, hinted);
  expect_own_ids_in_rules(puzzle);
  puzzle.ids.clear();
  puzzle.rules = sorted_rules(std::move(puzzle.rules));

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
  update_moves();
  expect_a_move_for_each_square();
  if (purpose != Purpose::solution) return;
  expect_no_hint_beside_region(*this);
  moves.keep_matchable();
}

void CheckedProblem::expect_a_move_for_each_square() const {
  if (puzzle.rules.empty()) return;
  for (const Square square : open) {
    if (!moves.at(square).empty()) continue;
    std::vector<std::string> names;
    for (const Rule& rule : puzzle.rules) {
      if (std::ranges::binary_search(rule.squares, square)) names.push_back(rule_name(puzzle, rule));
    }
    if (!names.empty())
      throw InputError(concat("no free piece suits ", to_string(square), " under the rule",
                              names.size() > 1 ? "s " : " ", listed(names)));
  }
}

FixedColours detail::fixed_colours_at(const CheckedProblem& problem, Square square) {
  const Puzzle& puzzle = problem.puzzle;
  FixedColours colours;
  for (const Side side : all_sides) {
    const auto next = neighbour(puzzle.size, square, side);
    if (const Board::Cell fixed = next ? problem.hinted[*next] : std::nullopt)
      colours[side] = partner_of(puzzle.match, puzzle.shown(*fixed)[opposite(side)]);
  }
  return colours;
}

std::vector<Move> detail::suitable_moves(const CheckedProblem& problem, Square square, bool merge_alike) {
  const FixedColours fixed = fixed_colours_at(problem, square);
  std::vector<Move> moves = problem.moves.at(square, merge_alike);
  for (const Side side : all_sides) {
    if (fixed[side])
      std::erase_if(moves,
                    [&](Move move) { return problem.puzzle.shown(placement_of(move))[side] != fixed[side]; });
  }
  return moves;
}

}  // namespace edgematch
