#pragma once

// A proof has passes with no cuts, whose limits allow fewer faults than the best board has. If they end
// without a board, there is no better one.
//
// Nearly all nodes of such a pass spend the faults on the first few squares. But a board has at most half of
// them on one half of the squares or on the other. So two passes that start from opposite ends, each with
// that limit on its first half, hold every board in far fewer nodes.
#include "guided/constants.hpp"
#include "guided/guided_plan.hpp"

namespace edgematch::detail {

struct Proof {
  int most_faults = 0;
  /// One pass, or two from opposite ends.
  std::vector<GuidedPlan> plans;
  /// A forecast, which can be ten times off.
  double nodes = 0;
};

/// Plans a proof for a goal that allows faults, in the order with the fewest nodes. The plan depends on no
/// device and no clock. A proof of at most `few_nodes` is not split into two passes.
Proof plan_proof(const CheckedProblem& problem, Goal goal, int most_faults,
                 double few_nodes = guided::few_proof_nodes);

}  // namespace edgematch::detail
