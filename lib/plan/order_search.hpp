#pragma once

// Looks for the order whose tree is smallest by complex theory. That tree also has the fewest nodes for each
// solution, so it suits a count and a hunt alike. With many colours it starts with L-shapes that grow from a
// corner or from some hints, and with few it ends with L-shapes that shrink into a corner.
#include "plan/fill_orders.hpp"
#include "plan/theory.hpp"

namespace edgematch::detail {

class OrderSearch {
 public:
  explicit OrderSearch(const CheckedProblem& problem);

  /// The size of an order's tree by the theory, if the puzzle has a solution.
  [[nodiscard]] WideReal nodes(const FillOrder& order) const;
  /// The ways to fill every open square, by the theory. Twins count as different pieces.
  [[nodiscard]] WideReal solutions() const;
  /// A few good orders, the smallest tree first. They are the same on every machine.
  [[nodiscard]] std::vector<FillOrder> best_orders() const;

 private:
  const CheckedProblem& problem_;
  Theory theory_;
};

}  // namespace edgematch::detail
