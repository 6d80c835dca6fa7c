#pragma once

#include "edgematch/maximize.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

/// The nodes at each level of the tree that has no faults, by complex theory.
std::vector<double> widths_by_theory(const CheckedProblem& problem, const FillOrder& order);

/// The orders that passes take in turn, for a goal or else for a hunt. Each starts from another corner or
/// runs another way, so it is a fresh chance.
std::vector<FillOrder> guided_orders(const CheckedProblem& problem, std::optional<Goal> goal,
                                     bool back_and_forth = false);

}  // namespace edgematch::detail
