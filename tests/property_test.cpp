// Seeded random problems, on every kernel, against the reference search.
#include <set>

#include "exact/reference.hpp"
#include "plan/plan.hpp"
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

void check_random_problems(Kernel kernel, int wanted) {
  Solver solver(on_device({.kernel = kernel}));
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed * 4 + static_cast<int>(kernel));
    const auto [problem, options] = random_problem(random);
    if (!is_small(problem, options)) continue;
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    try {
      check_problem(solver, problem, options);
      --wanted;
    } catch (const InputError& error) {
      REQUIRE(error.what() == Mentions{"the mask kernel cannot run this problem"});
    }
  }
}

}  // namespace

TEST_CASE("the batch kernel agrees with the reference", "[property]") {
  check_random_problems(Kernel::batch, 400);
}
TEST_CASE("the walk kernel agrees with the reference", "[property]") {
  check_random_problems(Kernel::walk, 200);
}
TEST_CASE("the mask kernel agrees with the reference", "[property]") {
  check_random_problems(Kernel::mask, 60);
}

}  // namespace test
