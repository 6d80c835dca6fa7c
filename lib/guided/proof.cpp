#include "guided/proof.hpp"

#include <set>

#include "guided/host/host_beams.hpp"

namespace edgematch::detail {

Proof plan_proof(const CheckedProblem& problem, Goal goal, int most_faults, double few_nodes) {
  // No device could finish a larger proof, and forecasting one takes long.
  constexpr double hopeless_nodes = 1e18;
  std::set<FillOrder> orders;
  for (const Sweep sweep : all_sweeps()) orders.insert(sweep_order(problem, sweep));
  orders.insert(tightest_first_order(problem, problem.open));
  Proof best{most_faults, {}, hopeless_nodes};
  // The pass allows only `faults_there` on its first `levels`.
  const auto add_pass = [&](Proof& proof, const FillOrder& order, std::size_t levels, int faults_there) {
    GuidedPlan& plan = proof.plans.emplace_back(problem, goal, Strategy{.order = order});
    for (std::size_t level = 0; level < order.size(); ++level)
      plan.limits[level].most_faults = level < levels ? faults_there : most_faults;
    double nodes = 1;
    const auto is_too_many = [&](int, double more) { return proof.nodes + (nodes += more) > best.nodes; };
    tree_widths({&plan, &plan.orders.front()}, true, guided::proof_forecast_sample, is_too_many);
    plan.proof_nodes = nodes;
    proof.nodes += nodes;
  };
  for (const bool in_halves : {false, true}) {
    if (in_halves && (best.nodes <= few_nodes || most_faults == 0)) break;
    for (const FillOrder& order : orders) {
      Proof proof{most_faults, {}};
      const std::size_t half = in_halves ? order.size() / 2 : 0;
      add_pass(proof, order, half, most_faults / 2);
      if (in_halves)
        add_pass(proof, {order.rbegin(), order.rend()}, order.size() - half,
                 most_faults - most_faults / 2 - 1);
      if (best.plans.empty() || proof.nodes < best.nodes) best = std::move(proof);
    }
  }
  return best;
}

}  // namespace edgematch::detail
