#pragma once

// A user's strategy, as limits on the guided search.
#include "guided/guided_plan.hpp"

namespace edgematch::detail {

/// The limits of each level. Throws InputError if the strategy does not suit the problem or the goal.
std::vector<LevelLimits> level_limits(const CheckedProblem& problem, std::optional<Goal> goal,
                                      const Strategy& strategy);

/// Fills in what `given` leaves open, so that it describes the search that used `order`, and limits no more
/// than that search did: no quota, and `breaks` mismatches from where the plan allows any.
Strategy completed_strategy(const GuidedPlan& plan, Strategy given, const GuidedOrder& order, int breaks);

/// The order that these options name, if they do. Throws InputError for the plan of a ledger.
Strategy strategy_of(const CheckedProblem& problem, const PlanOptions& plan);

}  // namespace edgematch::detail
