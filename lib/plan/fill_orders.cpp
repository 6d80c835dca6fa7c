#include "plan/fill_orders.hpp"

#include <set>

#include "edgematch/errors.hpp"
#include "model/text.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {
namespace {

/// For each side of a square, the chance that two of its moves show the same colour there.
std::array<double, 4> match_chances(const Puzzle& puzzle, const std::vector<Move>& moves) {
  std::array<double, 4> chances{};
  if (moves.empty()) return chances;
  for (const Side side : all_sides) {
    std::array<double, max_colours + 1> times{};
    for (const Move move : moves) times[static_cast<int>(puzzle.shown(placement_of(move))[side])] += 1;
    for (const double count : times) chances[side] += count * count;
    chances[side] /= static_cast<double>(moves.size() * moves.size());
  }
  return chances;
}

FillOrder listed_order(const CheckedProblem& problem, const std::vector<Square>& squares) {
  std::set<Square> left(problem.open.begin(), problem.open.end());
  std::set<Square> seen;
  FillOrder order;
  for (const Square square : squares) {
    if (!contains(problem.puzzle.size, square)) {
      throw InputError(concat("the order names ", to_string(square), ", which is not on a ",
                              to_string(problem.puzzle.size), " board"));
    }
    if (!seen.insert(square).second) throw InputError("the order names " + to_string(square) + " twice");
    if (left.erase(square) > 0) order.push_back(square);
  }
  if (!left.empty()) {
    throw InputError(concat("the order leaves out ", to_string(*left.begin()),
                            left.size() > 1 ? concat(" and ", left.size() - 1, " more") : ""));
  }
  return order;
}

}  // namespace

std::vector<Sweep> all_sweeps() {
  std::vector<Sweep> sweeps;
  for (unsigned way = 0; way < 8; ++way)
    sweeps.push_back(
        {.by_columns = (way & 1U) != 0, .from_bottom = (way & 2U) != 0, .from_right = (way & 4U) != 0});
  return sweeps;
}

FillOrder sweep_order(const CheckedProblem& problem, Sweep sweep) {
  const auto rank = [&](Square square) {
    const int row = sweep.from_bottom ? -square.row : square.row;
    const int column = sweep.from_right ? -square.column : square.column;
    return sweep.by_columns ? std::pair(column, row) : std::pair(row, column);
  };
  FillOrder order = problem.open;
  std::sort(order.begin(), order.end(), [&](Square a, Square b) { return rank(a) < rank(b); });
  return order;
}

FillOrder back_and_forth_order(const CheckedProblem& problem, Sweep sweep) {
  FillOrder order = sweep_order(problem, sweep);
  const auto line_of = [&](Square square) { return sweep.by_columns ? square.column : square.row; };
  bool reversed = false;
  for (auto first = order.begin(); first != order.end(); reversed = !reversed) {
    const auto end =
        std::find_if(first, order.end(), [&](Square square) { return line_of(square) != line_of(*first); });
    if (reversed) std::reverse(first, end);
    first = end;
  }
  return order;
}

FillOrder tightest_first_order(const CheckedProblem& problem, const FillOrder& tie_break) {
  struct Waiting {
    Square square;
    double expected_moves;
    std::array<double, 4> chances;
  };
  std::vector<Waiting> waiting;
  for (const Square square : tie_break) {
    const auto moves = suitable_moves(problem, square, false);
    waiting.push_back({square, static_cast<double>(moves.size()), match_chances(problem.puzzle, moves)});
  }
  FillOrder order;
  while (!waiting.empty()) {
    const auto tightest = std::min_element(
        waiting.begin(), waiting.end(),
        [](const Waiting& a, const Waiting& b) { return a.expected_moves < b.expected_moves; });
    order.push_back(tightest->square);
    waiting.erase(tightest);
    for (Waiting& other : waiting) {
      for (const Side side : all_sides) {
        if (neighbour(problem.puzzle.size, other.square, side) == order.back())
          other.expected_moves *= other.chances[side];
      }
    }
  }
  return order;
}

FillOrder named_order(const CheckedProblem& problem, const PlanOptions& options) {
  if (options.order == Order::listed) return listed_order(problem, options.squares);
  return sweep_order(problem, {.from_bottom = options.order == Order::rows_up});
}

}  // namespace edgematch::detail
