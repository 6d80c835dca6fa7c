#include "guided/guided_orders.hpp"

#include <map>
#include <set>

#include "guided/constants.hpp"
#include "guided/order_builder.hpp"
#include "plan/order_search.hpp"

namespace edgematch::detail {
namespace {

/// The length of a short line.
int band_of(LinePlace size) { return std::min((std::min(size.line, size.place) + 2) / 4, 4); }

/// If the first few lines hold a hint, they are crossed in short lines.
OrderBuilder with_first_band(const CheckedProblem& problem, Sweep sweep) {
  OrderBuilder builder(problem, sweep);
  int lines = 0;
  for (const LinePlace hint : builder.hints()) {
    if (hint.line < band_of(builder.size())) lines = std::max(lines, hint.line + 1);
  }
  builder.fill_crosses({lines, builder.size().place});
  return builder;
}

/// Whole lines from one corner, then short lines across the last band, then nested L-shapes. Short lines
/// spread the hard squares evenly among the last levels.
FillOrder banded_order(const CheckedProblem& problem, Sweep sweep) {
  OrderBuilder builder = with_first_band(problem, sweep);
  const LinePlace size = builder.size();
  builder.fill_lines({size.line - band_of(size), size.place});
  builder.shrink();
  return builder.order();
}

/// Whole lines to just past the middle, then a strip along one side if that takes in a hint, then L-shapes
/// that shrink into the last corner. A hint costs least while the beam still has many pieces to choose from.
FillOrder cornered_order(const CheckedProblem& problem, Sweep sweep) {
  OrderBuilder builder = with_first_band(problem, sweep);
  const LinePlace size = builder.size();
  const int whole_lines = size.line / 2 + 1;
  int strip = 0;
  for (const LinePlace hint : builder.hints()) {
    if (hint.line >= whole_lines && hint.place < band_of(size)) strip = std::max(strip, hint.place + 1);
  }
  builder.fill_lines({whole_lines, size.place});
  builder.fill_lines({size.line, strip});
  builder.shrink();
  return builder.order();
}

/// With no frame, each line starts with a square that has only one side to match. A beam wastes so much
/// choice early on, and needs it late. So this order grows as a square, from the hint nearest to its corner.
FillOrder growing_order(const CheckedProblem& problem, Sweep sweep) {
  OrderBuilder builder(problem, sweep);
  const LinePlace size = builder.size();
  if (!builder.hints().empty())
    builder.grow_from(
        std::ranges::min(builder.hints(), {}, [](LinePlace hint) { return hint.line + hint.place; }));
  builder.grow_to({size.line - band_of(size) / 2, size.place});
  builder.shrink();
  return builder.order();
}

FillOrder shrinking_order(const CheckedProblem& problem, Sweep sweep) {
  OrderBuilder builder(problem, sweep);
  builder.shrink();
  return builder.order();
}

bool is_frameless(const CheckedProblem& problem) {
  const Puzzle& puzzle = problem.puzzle;
  const auto is_on_frame = [&](Square square) {
    return std::ranges::any_of(all_sides, [&](Side side) { return !neighbour(puzzle.size, square, side); });
  };
  return !problem.has_fixed_pieces() && !(puzzle.has_rim && std::ranges::any_of(problem.open, is_on_frame));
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

struct SizedOrder {
  WideReal nodes;
  FillOrder order;
};

Theory theory_of(const CheckedProblem& problem) {
  return {problem, problem.hinted, problem.pool, problem.open, OpenSides::anonymous};
}

const SizedOrder& smallest(const std::vector<SizedOrder>& sized) {
  return *std::ranges::min_element(sized, std::less{}, &SizedOrder::nodes);
}

/// Adds the eight ways to lay one shape of order on the board, but for those that are known.
void add_ways(const CheckedProblem& problem, const Theory& theory,
              FillOrder (*shape)(const CheckedProblem&, Sweep), std::vector<SizedOrder>& sized) {
  for (unsigned way = 0; way < 8; ++way) {
    FillOrder order = shape(problem, {(way & 4U) != 0, (way & 1U) != 0, (way & 2U) != 0});
    if (std::ranges::any_of(
            sized, [&](const SizedOrder& other) { return is_rotation_of(problem, order, other.order); }))
      continue;
    sized.push_back({theory.nodes(order), std::move(order)});
  }
}

/// The planner's best order, if its tree is far smaller than those of the usual shapes, and a beam could hold
/// a good part of it. That is so with many colours, or with many hints.
std::optional<FillOrder> far_better_order(const CheckedProblem& problem, const FillOrder& usual) {
  const OrderSearch search(problem);
  const WideReal nodes = search.nodes(usual);
  if (nodes < guided::least_tree_to_reorder || WideReal(1) < search.solutions()) return std::nullopt;
  FillOrder best = search.best_orders().front();
  const WideReal best_nodes = search.nodes(best);
  if (nodes < best_nodes * guided::least_gain_of_reordering ||
      WideReal(guided::most_reordered_nodes) < best_nodes)
    return std::nullopt;
  return best;
}

}  // namespace

std::vector<double> widths_by_theory(const CheckedProblem& problem, const FillOrder& order) {
  return complex_theory(problem, problem.hinted, problem.pool, order, OpenSides::anonymous);
}

double solutions_by_theory(const CheckedProblem& problem) {
  return problem.open.empty() ? 0 : widths_by_theory(problem, problem.open).back();
}

OrderChoice guided_orders(const CheckedProblem& problem, bool allows_faults, bool may_go_depth_first) {
  std::vector<SizedOrder> sized;
  const bool grows = is_frameless(problem);
  const Theory theory = theory_of(problem);
  add_ways(problem, theory, may_go_depth_first ? sweep_order : grows ? growing_order : banded_order, sized);
  // A beam keeps a larger share of a smaller tree: one with short lines, and with its hints early.
  // The best filling of a part is a lucky one, and a beam finds it in an order that meets its faults late. So
  // a part favours nearly all orders, the smallest trees first.
  const bool is_part = problem.has_fixed_pieces();
  if (is_part) std::ranges::stable_sort(sized, std::less{}, &SizedOrder::nodes);
  const WideReal most_nodes = smallest(sized).nodes * (is_part ? 1e9 : 1.5);
  const auto others = std::stable_partition(sized.begin(), sized.end(),
                                            [&](const SizedOrder& one) { return !(most_nodes < one.nodes); });
  OrderChoice choice{{}, static_cast<std::size_t>(others - sized.begin())};
  if (allows_faults && !is_part) {
    add_ways(problem, theory, grows ? banded_order : cornered_order, sized);
  } else {
    sized.resize(choice.favoured);
  }
  for (SizedOrder& one : sized) choice.orders.push_back(std::move(one.order));
  if (auto better = is_part ? std::nullopt : far_better_order(problem, choice.orders.front())) {
    // If the puzzle has no solution after all, the usual orders may yet win a race.
    choice.orders.resize(allows_faults ? choice.orders.size() : 0);
    choice.orders.insert(choice.orders.begin(), *std::move(better));
    choice.favoured = 1;
  }
  return choice;
}

FillOrder with_first(const FillOrder& first, const FillOrder& order) {
  const std::set<Square> taken(first.begin(), first.end());
  FillOrder joined = first;
  std::ranges::copy_if(order, std::back_inserter(joined),
                       [&](Square square) { return !taken.contains(square); });
  return joined;
}

OrderChoice orders_after(const CheckedProblem& problem, const FillOrder& first, bool allows_faults) {
  // A line can run either way, and where faults are allowed a race tells which of two shapes is better.
  constexpr std::size_t favoured = 2;
  const bool grows = is_frameless(problem);
  std::vector shapes{grows ? growing_order : banded_order};
  if (allows_faults) shapes.push_back(grows ? banded_order : cornered_order);
  const std::set<Square> taken(first.begin(), first.end());
  OrderChoice choice;
  for (const auto shape : shapes) {
    std::multimap<std::size_t, FillOrder> by_lateness;
    for (const Sweep sweep : all_sweeps()) {
      const FillOrder order = shape(problem, sweep);
      std::size_t lateness = 0;
      for (std::size_t level = 0; level < order.size(); ++level)
        lateness += taken.contains(order[level]) ? level : 0;
      by_lateness.emplace(lateness, with_first(first, order));
    }
    for (auto own = by_lateness.begin(); own != std::next(by_lateness.begin(), favoured); ++own) {
      if (std::ranges::count(choice.orders, own->second) == 0) choice.orders.push_back(own->second);
    }
  }
  choice.favoured = std::min(favoured, choice.orders.size());
  return choice;
}

FillOrder best_shrinking_order(const CheckedProblem& problem) {
  std::vector<SizedOrder> sized;
  add_ways(problem, theory_of(problem), shrinking_order, sized);
  return smallest(sized).order;
}

FillOrder rows_order(const CheckedProblem& problem, const FillOrder& counting_order) {
  const std::vector<Sweep> sweeps = all_sweeps();
  const auto sweep =
      std::ranges::find_if(sweeps, [&](Sweep one) { return sweep_order(problem, one) == counting_order; });
  if (sweep == sweeps.end() || counting_order.empty()) return counting_order;
  // Part of a line counts only from its start. So a line runs outwards from a hint only if the tree has so
  // many nodes beyond it that no search will end there.
  OrderBuilder builder(problem, *sweep);
  const std::vector<double> widths = widths_by_theory(problem, counting_order);
  const std::ptrdiff_t widest = std::ranges::max_element(widths) - widths.begin();
  const int passed_lines =
      widths[widest] > guided::surely_reached ? builder.place_of(counting_order[widest]).line : 0;
  builder.fill_lines({passed_lines, builder.size().place});
  FillOrder order = builder.order();
  order.insert(order.end(), counting_order.begin() + std::ssize(order), counting_order.end());
  return order;
}

}  // namespace edgematch::detail
