#pragma once

// A proof is a pass with no cuts, and one limit: it allows fewer faults than the best board has. If it ends
// without a board, there is no better one.
#include "guided/guided_plan.hpp"

namespace edgematch::detail {

struct Proof {
  GuidedPlan plan;
  /// A forecast, which can be ten times off.
  double nodes = 0;
};

/// For a goal that allows faults, in the order with the fewest nodes. It depends on no device and no clock.
Proof plan_proof(const CheckedProblem& problem, Goal goal, int most_faults);

}  // namespace edgematch::detail
