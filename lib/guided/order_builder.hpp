#pragma once

// Lays out an order a line at a time, as one sweep sees the board. A sweep's lines are its rows or its
// columns, and its crosses are the others. Squares that are not open, or are in the order already, are
// skipped.
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

/// In which line a square lies, and how far along it. As a box, it is all that comes before both.
struct LinePlace {
  int line = 0;
  int place = 0;
};

class OrderBuilder {
 public:
  OrderBuilder(const CheckedProblem& problem, Sweep sweep);

  /// The rectangle that the search fills.
  [[nodiscard]] LinePlace size() const { return size_; }
  [[nodiscard]] const std::vector<LinePlace>& hints() const { return hints_; }
  [[nodiscard]] LinePlace place_of(Square square) const;
  [[nodiscard]] const FillOrder& order() const { return order_; }

  void fill_lines(LinePlace box);
  void fill_crosses(LinePlace box);
  /// Lines and crosses in turn, so that the filled part stays nearly square.
  void grow_to(LinePlace box);
  /// The same, backwards from this square to the first corner.
  void grow_from(LinePlace start);
  /// Fills all that is left, so that the empty part stays nearly square.
  void shrink();

 private:
  void add(LinePlace at);
  /// Fills a run of squares. `onwards` is the step to the next run.
  void fill_run(LinePlace first, LinePlace onwards, int length);
  [[nodiscard]] bool is_hint(LinePlace at) const;

  Sweep sweep_;
  Square first_{};
  Square last_{};
  LinePlace size_;
  std::vector<LinePlace> hints_;
  /// By line and place, the open squares that are not yet in the order.
  std::vector<std::vector<std::optional<Square>>> left_;
  FillOrder order_;
};

}  // namespace edgematch::detail
