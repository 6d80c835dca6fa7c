#pragma once

#include "plan/fill_orders.hpp"
#include "plan/theory.hpp"

namespace edgematch::detail {

/// The best order, by the theory, of those that go a line at a time: a filled rectangle grows until the rest
/// is a rectangle too, and that one then shrinks. Sweeps, spirals and nested L-shapes are all of this kind.
/// The problem must have an open square.
FillOrder best_box_order(const CheckedProblem& problem, const Theory& theory);

}  // namespace edgematch::detail
