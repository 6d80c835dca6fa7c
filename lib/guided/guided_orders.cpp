#include "guided/guided_orders.hpp"

#include <numeric>

#include "guided/constants.hpp"
#include "plan/theory.hpp"

namespace edgematch::detail {
namespace {

/// Whole lines from one corner, then short lines across the last band, then nested L-shapes. Short lines
/// spread the hard squares evenly among the last levels.
FillOrder banded_order(const CheckedProblem& problem, Sweep sweep) {
  Size size = problem.puzzle.size;
  const int band = std::min((std::min(size.width, size.height) + 2) / 4, 4);
  if (sweep.by_columns) std::swap(size.width, size.height);
  const auto rank = [&](Square square) {
    int line = sweep.from_bottom ? problem.puzzle.size.height - 1 - square.row : square.row;
    int place = sweep.from_right ? problem.puzzle.size.width - 1 - square.column : square.column;
    if (sweep.by_columns) std::swap(line, place);
    const int into_band = line - (size.height - band);
    const int into_corner = place - (size.width - band);
    if (into_band < 0) return std::array{0, line, place, 0};
    if (into_corner < 0) return std::array{1, place, line, 0};
    return std::array{2, std::min(into_band, into_corner), into_band < into_corner ? 1 : 0,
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
