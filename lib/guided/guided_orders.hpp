#pragma once

#include "edgematch/maximize.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

/// The orders that passes take in turn, for a goal or else for a hunt. Each starts from another corner or
/// runs another way, so it is a fresh chance.
std::vector<FillOrder> guided_orders(const CheckedProblem& problem, std::optional<Goal> goal);

}  // namespace edgematch::detail
