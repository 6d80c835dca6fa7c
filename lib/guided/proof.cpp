#include "guided/proof.hpp"

#include <cmath>
#include <set>

#include "guided/pilot.hpp"

namespace edgematch::detail {

Proof plan_proof(const CheckedProblem& problem, Goal goal, int most_faults) {
  // No device gets through so many, and a forecast of far more takes long.
  constexpr double hopeless_nodes = 1e18;
  std::set<FillOrder> orders;
  for (const Sweep sweep : all_sweeps()) orders.insert(sweep_order(problem, sweep));
  orders.insert(tightest_first_order(problem, problem.open));
  std::optional<Proof> best;
  for (const FillOrder& order : orders) {
    Proof proof{GuidedPlan(problem, goal, {.order = order})};
    proof.plan.is_proof = true;
    for (LevelLimits& limits : proof.plan.limits) limits.most_faults = most_faults;
    proof.nodes = forecast_proof(proof.plan, std::min(best ? best->nodes : HUGE_VAL, hopeless_nodes));
    if (!best || proof.nodes < best->nodes) best.emplace(std::move(proof));
  }
  return std::move(best).value();
}

}  // namespace edgematch::detail
