#pragma once

#include "plan/fill_orders.hpp"

namespace edgematch::detail {

/// The nodes at each level of the tree that has no faults, by complex theory.
std::vector<double> widths_by_theory(const CheckedProblem& problem, const FillOrder& order);

/// The fillings of the open squares that have no faults, by complex theory. Twins count as different pieces.
double solutions_by_theory(const CheckedProblem& problem);

struct OrderChoice {
  std::vector<FillOrder> orders;
  /// So many of the first orders are the best by theory. Only a race can tell how good the others are.
  std::size_t favoured = 1;
};

/// The orders for a best board that may have faults, or else for a hunt. Each starts from another corner,
/// runs another way or has another shape, so it is a fresh chance. Depth-first passes need whole lines.
OrderChoice guided_orders(const CheckedProblem& problem, bool allows_faults, bool may_go_depth_first = false);

/// The `first` squares, and then the others of the order.
FillOrder with_first(const FillOrder& first, const FillOrder& order);

/// The orders that begin with these squares. They go on as those of the usual shapes do that fill these
/// soonest.
OrderChoice orders_after(const CheckedProblem& problem, const FillOrder& first, bool allows_faults);

/// L-shapes that shrink into a corner, the way round that has the smallest tree.
FillOrder best_shrinking_order(const CheckedProblem& problem);

/// The order in which to search for rows that count in this order.
FillOrder rows_order(const CheckedProblem& problem, const FillOrder& counting_order);

}  // namespace edgematch::detail
