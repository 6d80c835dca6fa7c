#include "guided/guided_orders.hpp"

#include <numeric>

#include "guided/constants.hpp"
#include "plan/theory.hpp"

namespace edgematch::detail {
namespace {

/// A square as a sweep meets it.
struct LinePlace {
  int line = 0;
  int place = 0;
};

LinePlace line_place(Size size, Sweep sweep, Square square) {
  const int row = sweep.from_bottom ? size.height - 1 - square.row : square.row;
  const int column = sweep.from_right ? size.width - 1 - square.column : square.column;
  return sweep.by_columns ? LinePlace{column, row} : LinePlace{row, column};
}

/// Whole lines from one corner, then short lines across the last band, then nested L-shapes. Short lines
/// spread the hard squares evenly among the last levels.
///
/// A line that runs into a hint has a square with three sides to match, which kills most of a beam. So a
/// hint's line and the one before it run outwards from the hint, and a first band that holds a hint is
/// crossed in short lines too.
FillOrder banded_order(const CheckedProblem& problem, Sweep sweep) {
  const Size size = problem.puzzle.size;
  const int band = std::min((std::min(size.width, size.height) + 2) / 4, 4);
  const int lines = sweep.by_columns ? size.width : size.height;
  const int places = sweep.by_columns ? size.height : size.width;
  int first_band = 0;
  std::vector<int> first_hint(lines + 1, places);
  for (const Hint& hint : problem.puzzle.hints) {
    const auto [line, place] = line_place(size, sweep, hint.square);
    first_hint[line] = std::min(first_hint[line], place);
    if (line < band) first_band = std::max(first_band, line + 1);
  }

  const auto rank = [&](Square square) {
    const auto [line, place] = line_place(size, sweep, square);
    const int into_band = line - (lines - band);
    const int into_corner = place - (places - band);
    if (line < first_band) return std::array{0, place, line, 0};
    if (into_band < 0) {
      const int start = first_hint[first_hint[line] < places ? line : line + 1] % places;
      return std::array{1, line, place > start ? 1 : 0, std::abs(place - start)};
    }
    if (into_corner < 0) return std::array{2, place, line, 0};
    return std::array{3, std::min(into_band, into_corner), into_band < into_corner ? 1 : 0,
                      into_band + into_corner};
  };
  FillOrder order = problem.open;
  std::sort(order.begin(), order.end(), [&](Square a, Square b) { return rank(a) < rank(b); });
  return order;
}

/// Without hints, a pass holds every rotation of a board. So an order that is a rotation of another adds
/// nothing.
bool is_rotation_of(const CheckedProblem& problem, FillOrder order, const FillOrder& other) {
  if (!problem.whole_board || !problem.puzzle.hints.empty() || !problem.puzzle.pieces_turn)
    return order == other;
  Size size = problem.puzzle.size;
  for (int turns = 0; turns < 4; ++turns, std::swap(size.width, size.height)) {
    if (order == other) return true;
    for (Square& square : order) square = {square.column, size.height - 1 - square.row};
  }
  return false;
}

double nodes_by_theory(const CheckedProblem& problem, const FillOrder& order) {
  const auto widths =
      complex_theory(problem.puzzle, problem.hinted, problem.pool, order, OpenSides::anonymous);
  return std::accumulate(widths.begin(), widths.end(), 0.0);
}

}  // namespace

std::vector<FillOrder> guided_orders(const CheckedProblem& problem, std::optional<Goal> goal) {
  if (goal == Goal::rows) return {sweep_order(problem, {})};
  std::vector<std::pair<double, FillOrder>> sized;
  for (unsigned way = 0; way < 8; ++way) {
    const Sweep sweep{(way & 4U) != 0, (way & 1U) != 0, (way & 2U) != 0};
    FillOrder order = goal ? banded_order(problem, sweep) : sweep_order(problem, sweep);
    if (std::none_of(sized.begin(), sized.end(),
                     [&](const auto& other) { return is_rotation_of(problem, order, other.second); }))
      sized.emplace_back(nodes_by_theory(problem, order), std::move(order));
  }
  // A beam keeps a larger share of a smaller tree: one with short lines, and with its hints early.
  constexpr double most_excess = 1.5;
  const double least = std::min_element(sized.begin(), sized.end())->first;
  std::vector<FillOrder> orders;
  for (auto& [nodes, order] : sized) {
    if (!(nodes > most_excess * least)) orders.push_back(std::move(order));
  }
  return orders;
}

}  // namespace edgematch::detail
