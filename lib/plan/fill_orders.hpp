#pragma once

// The orders in which a search can fill the squares. The planner picks among them.
#include <vector>

#include "edgematch/options.hpp"
#include "model/checked_problem.hpp"
#include "model/grid.hpp"

namespace edgematch::detail {

using FillOrder = std::vector<Square>;

/// One of the eight ways to sweep a board line by line.
struct Sweep {
  bool by_columns = false;
  bool from_bottom = false;
  bool from_right = false;

  /// The side of a line on which the next one lies.
  [[nodiscard]] Side direction() const {
    return by_columns ? (from_right ? left : right) : (from_bottom ? up : down);
  }
};

std::vector<Sweep> all_sweeps();

FillOrder sweep_order(const CheckedProblem& problem, Sweep sweep);

/// As a sweep, but every second line runs the other way.
FillOrder back_and_forth_order(const CheckedProblem& problem, Sweep sweep);

/// Always takes the square with the fewest expected moves next, so it grows outwards from the hints.
/// Ties go to the square that comes first in `tie_break`.
FillOrder tightest_first_order(const CheckedProblem& problem, const FillOrder& tie_break);

/// The open squares in the order that the user named. Throws InputError if one is missing or repeated.
FillOrder named_order(const CheckedProblem& problem, const PlanOptions& options);

}  // namespace edgematch::detail
