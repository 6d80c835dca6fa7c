#include "guided/guided_orders.hpp"

#include <numeric>

#include "guided/constants.hpp"
#include "plan/theory.hpp"

namespace edgematch::detail {
namespace {

/// Where a square lies in a line-by-line order: in which line, and how far along it.
struct LinePlace {
  int line = 0;
  int place = 0;
};

LinePlace line_place(Size size, Sweep sweep, Square square) {
  const int row = sweep.from_bottom ? size.height - 1 - square.row : square.row;
  const int column = sweep.from_right ? size.width - 1 - square.column : square.column;
  return sweep.by_columns ? LinePlace{column, row} : LinePlace{row, column};
}

/// A line that runs into a hint has a square with three sides to match, which kills most of a beam. So a
/// hint's line and the one before it run outwards from the hint. This gives the place where each line starts.
std::vector<int> line_starts(const CheckedProblem& problem, Sweep sweep) {
  const Size size = problem.puzzle.size;
  const int lines = sweep.by_columns ? size.width : size.height;
  const int places = sweep.by_columns ? size.height : size.width;
  std::vector<int> first_hint(lines + 1, places);
  for (const Hint& hint : problem.puzzle.hints) {
    const auto [line, place] = line_place(size, sweep, hint.square);
    first_hint[line] = std::min(first_hint[line], place);
  }
  std::vector<int> starts(lines);
  for (int line = 0; line < lines; ++line)
    starts[line] = first_hint[first_hint[line] < places ? line : line + 1] % places;
  return starts;
}

/// Sorts a line's places: from `start` back to the line's first place, and then on to its last.
int rank_in_line(int place, int start) { return place > start ? place : start - place; }

/// Whole lines from one corner, then short lines across the last band, then nested L-shapes. Short lines
/// spread the hard squares evenly among the last levels. If the first few lines hold a hint, they are crossed
/// in short lines too.
FillOrder banded_order(const CheckedProblem& problem, Sweep sweep) {
  const Size size = problem.puzzle.size;
  const int band = std::min((std::min(size.width, size.height) + 2) / 4, 4);
  const int lines = sweep.by_columns ? size.width : size.height;
  const int places = sweep.by_columns ? size.height : size.width;
  const std::vector<int> starts = line_starts(problem, sweep);
  int first_band = 0;
  for (const Hint& hint : problem.puzzle.hints) {
    if (const int line = line_place(size, sweep, hint.square).line; line < band)
      first_band = std::max(first_band, line + 1);
  }

  const auto rank = [&](Square square) {
    const auto [line, place] = line_place(size, sweep, square);
    const int into_band = line - (lines - band);
    const int into_corner = place - (places - band);
    if (line < first_band) return std::array{0, place, line, 0};
    if (into_band < 0) return std::array{1, line, rank_in_line(place, starts[line]), 0};
    if (into_corner < 0) return std::array{2, place, line, 0};
    return std::array{3, std::min(into_band, into_corner), into_band < into_corner ? 1 : 0,
                      into_band + into_corner};
  };
  FillOrder order = problem.open;
  std::ranges::sort(order, {}, rank);
  return order;
}

/// Part of a row counts only from its left end. So a row runs outwards from a hint only if the tree has so
/// many nodes below it that no search will end there.
FillOrder rows_order(const CheckedProblem& problem) {
  FillOrder order = problem.open;
  const std::vector<double> widths = widths_by_theory(problem, order);
  const std::ptrdiff_t widest = std::ranges::max_element(widths) - widths.begin();
  const int passed_rows = !order.empty() && widths[widest] > guided::surely_reached ? order[widest].row : 0;
  const std::vector<int> starts = line_starts(problem, {});
  std::ranges::sort(order, {}, [&](Square square) {
    return std::pair{square.row,
                     rank_in_line(square.column, square.row < passed_rows ? starts[square.row] : 0)};
  });
  return order;
}

/// Without hints, a pass holds every rotation of a board. So an order that is a rotation of another adds
/// nothing.
bool is_rotation_of(const CheckedProblem& problem, FillOrder order, const FillOrder& other) {
  if (std::ssize(problem.open) < problem.puzzle.size.squares() || !problem.puzzle.pieces_turn)
    return order == other;
  Size size = problem.puzzle.size;
  for (int turns = 0; turns < 4; ++turns, std::swap(size.width, size.height)) {
    if (order == other) return true;
    for (Square& square : order) square = {square.column, size.height - 1 - square.row};
  }
  return false;
}

double nodes_by_theory(const CheckedProblem& problem, const FillOrder& order) {
  const auto widths = widths_by_theory(problem, order);
  return std::accumulate(widths.begin(), widths.end(), 0.0);
}

}  // namespace

std::vector<double> widths_by_theory(const CheckedProblem& problem, const FillOrder& order) {
  return complex_theory(problem.puzzle, problem.hinted, problem.pool, order, OpenSides::anonymous);
}

std::vector<FillOrder> guided_orders(const CheckedProblem& problem, std::optional<Goal> goal,
                                     bool back_and_forth) {
  if (goal == Goal::rows) return {rows_order(problem)};
  std::vector<std::pair<double, FillOrder>> sized;
  for (unsigned way = 0; way < 8; ++way) {
    const Sweep sweep{(way & 4U) != 0, (way & 1U) != 0, (way & 2U) != 0};
    FillOrder order = goal             ? banded_order(problem, sweep)
                      : back_and_forth ? back_and_forth_order(problem, sweep)
                                       : sweep_order(problem, sweep);
    if (std::none_of(sized.begin(), sized.end(),
                     [&](const auto& other) { return is_rotation_of(problem, order, other.second); }))
      sized.emplace_back(nodes_by_theory(problem, order), std::move(order));
  }
  // A beam keeps a larger share of a smaller tree: one with short lines, and with its hints early.
  // The best filling of a part is a lucky one, and a beam finds it in an order that meets its faults late. So
  // a part keeps nearly all orders, the smallest trees first.
  const double most_excess = problem.has_fixed_pieces() ? 1e9 : 1.5;
  if (problem.has_fixed_pieces()) std::ranges::stable_sort(sized, {}, &decltype(sized)::value_type::first);
  const double least = std::min_element(sized.begin(), sized.end())->first;
  std::vector<FillOrder> orders;
  for (auto& [nodes, order] : sized) {
    if (!(nodes > most_excess * least)) orders.push_back(std::move(order));
  }
  return orders;
}

}  // namespace edgematch::detail
