#include "plan/plan.hpp"

#include "edgematch/errors.hpp"
#include "model/text.hpp"
#include "plan/theory.hpp"

namespace edgematch::detail {
namespace {

constexpr double default_units = 10'000;

/// The estimate is good to about a tenth. A small tree gets a small sample, so that this is always far
/// quicker than the search.
TreeProfile profile_of(const Tree& tree) {
  TreeProfile rough = sample_tree(tree, {.population = 256});
  if (rough.exact || rough.nodes() < 1e8) return rough;
  return sample_tree(tree, {.population = std::max<std::size_t>(256, 200'000 / tree.depth())});
}

}  // namespace

Plan::Plan(CheckedProblem checked, TreeSpec chosen, std::optional<int> depth_of_units)
    : problem(std::move(checked)),
      spec(std::move(chosen)),
      tree(problem, spec),
      symmetries(problem, spec),
      profile(profile_of(tree)),
      split_depth(depth_of_units.value_or(depth_with(profile, default_units))) {
  if (split_depth < 0 || split_depth > tree.depth()) {
    throw InputError(concat("the split depth is ", split_depth, ", but must be from 0 to ", tree.depth(),
                            ", the number of squares to fill"));
  }
}

const char* tree_setting(const PlanOptions& options) {
  return options.order != Order::automatic         ? "an order"
         : options.symmetry != Symmetry::automatic ? "a symmetry"
         : options.pruning != Pruning::automatic   ? "a pruning"
         : options.split_depth                     ? "a split depth"
         : !options.from_ledger.empty()            ? "the plan of a ledger"
                                                   : nullptr;
}

Plan make_plan(CheckedProblem problem, const PlanOptions& options) {
  TreeSpec spec = choose_tree(problem, options);
  return {std::move(problem), std::move(spec), options.split_depth};
}

double nodes_to_a_solution(const Plan& plan) {
  const CheckedProblem& problem = plan.problem;
  const auto theory =
      complex_theory(problem, problem.hinted, problem.pool, plan.spec.order, OpenSides::anonymous);
  const double by_theory = theory.empty() ? 0 : theory.back() / plan.symmetries.uniform_weight().to_double();
  // The maker's solution is one more, and n solutions cut a tree into n + 1 parts.
  return plan.profile.nodes() / (std::max(plan.profile.width.back(), by_theory) + 2);
}

int depth_with(const TreeProfile& profile, double nodes) {
  const auto& width = profile.width;
  const double wanted = std::min(nodes, *std::max_element(width.begin(), width.end()));
  return static_cast<int>(std::find_if(width.begin(), width.end(), [&](double at) { return at >= wanted; }) -
                          width.begin());
}

bool is_scan_line(const Tree& tree) {
  std::vector<bool> feeds_later(tree.depth());
  for (int level = tree.host_depth(); level < tree.depth(); ++level) {
    int earlier = 0;
    for (const Link& link : tree.level(level).links) {
      if (link.level == level - 1) continue;
      if (++earlier > 1 || feeds_later[link.level]) return false;
      feeds_later[link.level] = true;
    }
  }
  return true;
}

}  // namespace edgematch::detail
