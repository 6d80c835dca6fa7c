#include "plan/order_search.hpp"

#include <climits>

#include "plan/box_order.hpp"

namespace edgematch::detail {
namespace {

/// Improves an order by moving one square at a time. Swapping two squares that follow each other changes just
/// one width, so a square can slide along the order at one step for each place.
class Polisher {
 public:
  Polisher(const Theory& theory, Size size, FillOrder order)
      : theory_(theory),
        size_(size),
        order_(std::move(order)),
        level_of_(size.squares(), INT_MAX),
        fillings_(order_.size() + 1) {
    for (int level = 0; level < depth(); ++level) fill(level);
  }

  FillOrder run() && {
    constexpr int most_rounds = 8;
    for (int round = 0; round < most_rounds && improve_all(); ++round) {
    }
    return std::move(order_);
  }

 private:
  /// A square moves by at most so many places at once, which is more than a line has.
  static constexpr int reach = 32;
  /// A move must save this share of the tree. Smaller gains are within the theory's error.
  static constexpr double least_gain = 0.004;

  [[nodiscard]] int depth() const { return static_cast<int>(order_.size()); }
  [[nodiscard]] WideReal width_after(int level) const { return theory_.width(fillings_[level + 1]); }

  void fill(int level) {
    level_of_[index_of(size_, order_[level])] = level;
    theory_.add(fillings_[level + 1] = fillings_[level], order_[level],
                [&](Square next) { return level_of_[index_of(size_, next)] < level; });
  }

  void swap_with_next(int level) {
    std::swap(order_[level], order_[level + 1]);
    level_of_[index_of(size_, order_[level + 1])] = level + 1;
    fill(level);
  }

  /// Slides the square at this level forwards (1) or backwards (-1), and leaves it where it gains most.
  bool slide(int level, int direction, WideReal least_saving) {
    const auto swapped_at = [&](int step) { return direction > 0 ? level + step : level - 1 - step; };
    const int steps = std::min(reach, direction > 0 ? depth() - 1 - level : level);
    WideReal before = 0;
    for (int step = 0; step < steps; ++step) before += width_after(swapped_at(step));
    if (!(least_saving < before)) return false;
    // These sum the widths that the slide has passed since the best place, as they were and as they are.
    WideReal old_nodes = 0;
    WideReal new_nodes = 0;
    int best_steps = 0;
    for (int step = 0; step < steps; ++step) {
      old_nodes += width_after(swapped_at(step));
      swap_with_next(swapped_at(step));
      new_nodes += width_after(swapped_at(step));
      if (!(new_nodes + least_saving < old_nodes)) continue;
      best_steps = step + 1;
      old_nodes = new_nodes = 0;
    }
    for (int step = steps; step-- > best_steps;) swap_with_next(swapped_at(step));
    return best_steps > 0;
  }

  bool improve_all() {
    WideReal nodes = depth();
    for (int level = 0; level < depth(); ++level) nodes += width_after(level);
    bool improved = false;
    for (int level = 0; level < depth(); ++level)
      improved |= slide(level, -1, nodes * least_gain) || slide(level, 1, nodes * least_gain);
    return improved;
  }

  const Theory& theory_;
  Size size_;
  FillOrder order_;
  std::vector<int> level_of_;
  /// By depth.
  std::vector<Theory::Filling> fillings_;
};

}  // namespace

OrderSearch::OrderSearch(const CheckedProblem& problem)
    : problem_(problem), theory_(problem, problem.hinted, problem.pool, problem.open, OpenSides::coloured) {
  for (const Square square : problem.open) {
    const auto faces_hint = [&](Side side) {
      const auto next = neighbour(problem.puzzle.size, square, side);
      return next && problem.hinted[*next];
    };
    if (std::ranges::any_of(all_sides, faces_hint))
      theory_.set_moves(square, suitable_moves(problem, square, false).size());
  }
}

WideReal OrderSearch::nodes(const FillOrder& order) const {
  const Size size = problem_.puzzle.size;
  std::vector<bool> is_filled(size.squares());
  PlantedTree tree;
  for (const Square square : order) {
    tree.add(theory_, square, [&](Square next) -> bool { return is_filled[index_of(size, next)]; });
    is_filled[index_of(size, square)] = true;
  }
  return tree.nodes;
}

WideReal OrderSearch::solutions() const {
  return problem_.open.empty() ? 1 : theory_.widths(problem_.open).back();
}

std::vector<FillOrder> OrderSearch::best_orders() const {
  if (problem_.open.empty()) return {{}};
  std::vector<FillOrder> orders{best_box_order(problem_, theory_)};
  // Boxes fit neither a ragged region nor a board that is mostly hints.
  if (std::ssize(problem_.open) < problem_.puzzle.size.squares()) {
    for (const bool reversed : {false, true})
      orders.push_back(tightest_first_order(problem_, sweep_order(problem_, {reversed, reversed, reversed})));
  }
  for (FillOrder& order : orders) {
    FillOrder polished = Polisher(theory_, problem_.puzzle.size, order).run();
    if (nodes(polished) < nodes(order)) order = std::move(polished);
  }
  std::ranges::stable_sort(orders, std::less{}, [&](const FillOrder& order) { return nodes(order); });
  return orders;
}

}  // namespace edgematch::detail
