// Seeded random problems, on every kernel, against the reference search.
#include <set>

#include "exact/kernel_table.hpp"
#include "exact/reference.hpp"
#include "plan/plan.hpp"
#include "plan/square_kinds.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

void check_problem(Solver& solver, const Problem& problem, const PlanOptions& options) {
  const Truth truth = truth_of(problem);
  const detail::Plan plan = detail::make_plan(problem, options);
  const auto reference = detail::reference_search(plan.problem, plan.spec);
  const Result counted = solver.count(problem, {.plan = options, .by_depth = true});
  CHECK(counted.complete());
  CHECK(counted.solutions == truth.solutions);
  CHECK(counted.distinct == truth.distinct);
  CHECK(counted.nodes == reference.total.nodes);
  CHECK(counted.nodes_by_depth == std::vector<Count>(reference.by_depth.begin(), reference.by_depth.end()));

  std::multiset<std::string> looks;
  const auto keep = [&](const Board& board) {
    REQUIRE(verify(problem.puzzle, board).faults.empty());
    looks.insert(look_of(problem, board));
    return Next::more;
  };
  CHECK(solver.solve(problem, keep, {.plan = options, .by_depth = true}).solutions == truth.solutions);
  CHECK(looks.size() == truth.looks);
  CHECK(std::set(looks.begin(), looks.end()).size() == truth.looks);
}

void check_random_problems(Kernel kernel, int wanted, Pruning pruning) {
  Solver solver(on_device({.kernel = kernel}));
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed * 4 + static_cast<int>(kernel));
    const auto [problem, options] = random_problem_for(random, pruning);
    if (!is_small(problem, options)) continue;
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    try {
      check_problem(solver, problem, options);
      --wanted;
    } catch (const InputError& error) {
      REQUIRE(error.what() ==
              Mentions{"the " + std::string(to_string(kernel)) + " kernel cannot run this problem"});
      // The walk kernel takes any problem, and the batch kernel any plain one. Where the planner counts on
      // the fast kernels, both must fit.
      REQUIRE(kernel != Kernel::walk);
      REQUIRE((kernel != Kernel::batch || pruning == Pruning::look_ahead));
      REQUIRE_FALSE(detail::SquareKinds::of(detail::make_plan(problem, options).tree));
      REQUIRE(seed < 10'000);
    }
  }
}

}  // namespace

TEST_CASE("every kernel agrees with the reference", "[property]") {
  for (const Kernel kernel : all_kernels()) {
    // pocl compiles the other kernels anew for most problems, so they get fewer.
    const int problems = kernel == Kernel::batch ? 400 : kernel == Kernel::walk ? 200 : 60;
    DYNAMIC_SECTION(to_string(kernel)) { check_random_problems(kernel, problems, Pruning::automatic); }
  }
}

TEST_CASE("every kernel agrees with the reference when it looks ahead", "[property][long]") {
  for (const Kernel kernel : detail::kernels_that_look_ahead()) {
    const int problems = kernel == Kernel::batch ? 150 : kernel == Kernel::walk ? 60 : 20;
    DYNAMIC_SECTION(to_string(kernel)) { check_random_problems(kernel, problems, Pruning::look_ahead); }
  }
}

}  // namespace test
