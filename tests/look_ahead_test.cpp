// The look-ahead loses no solution, and every kernel prunes the same nodes.
#include <map>

#include "exact/reference.hpp"
#include "exact/subtree_search.hpp"
#include "plan/cursor.hpp"
#include "plan/fill_orders.hpp"
#include "plan/square_kinds.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using namespace detail;

const PlanOptions looking_ahead{.pruning = Pruning::look_ahead};

struct Walked {
  std::vector<Path> leaves;
  std::uint64_t nodes = 0;
};

Walked by_reference(const CheckedProblem& problem, const TreeSpec& spec) {
  Walked walked;
  walked.nodes = reference_search(problem, spec, {}, [&](const Path& leaf) {
                   walked.leaves.push_back(leaf);
                 }).total.nodes;
  std::sort(walked.leaves.begin(), walked.leaves.end());
  return walked;
}

Walked by_cursor(const Tree& tree) {
  Walked walked;
  for (Cursor cursor(tree, {}); !cursor.at_end(); cursor.step()) {
    walked.nodes += cursor.depth() > 0 ? 1 : 0;
    if (cursor.depth() == tree.depth()) walked.leaves.push_back(cursor.path());
  }
  return walked;
}

std::vector<std::string> features_of(const CheckedProblem& problem, const Tree& tree) {
  std::vector<std::string> features;
  for (const auto& [name, has] : {std::pair{"hints", !problem.puzzle.hints.empty()},
                                  {"region", !problem.whole_board},
                                  {"twins", tree.has_twin_chains()},
                                  {"spare pieces", problem.whole_board && !problem.uses_whole_pool()},
                                  {"no rim", !problem.puzzle.has_rim},
                                  {"no turning", !problem.puzzle.pieces_turn}}) {
    if (has) features.emplace_back(name);
  }
  return features;
}

/// The shortest start of the planted board whose subtree is still quick for the reference search.
std::pair<Path, ReferenceCount> planted_subtree(const Generated& made, const Plan& plan) {
  Path root;
  for (const Square square : plan.spec.order) root.push_back(move_of(made.planted[square].value()));
  ReferenceCount expected;
  while (expected.total.nodes < 20'000) {
    root.pop_back();
    expected = reference_search(plan.problem, plan.spec, root);
  }
  return {root, expected};
}

}  // namespace

TEST_CASE("a look-ahead keeps every leaf of the plain tree", "[host]") {
  Random random(15);
  // How often each feature came with both a solution and a pruned node.
  std::map<std::string, int> covered;
  for (int tried = 0; tried < 1200;) {
    const Problem problem = random_problem_in_lines(random);
    const CheckedProblem checked(problem);
    const Sweep sweep = all_sweeps()[random.below(8)];
    TreeSpec spec{
        .order = back_and_forth_order(checked, sweep), .pin = {}, .merge_alike = random.below(2) == 0};
    const TreeProfile size = sample_tree(Tree(checked, spec), {.population = 2000, .give_up_above = 5000});
    if (!size.exact) continue;
    INFO("problem " << tried++ << "\n" << format_puzzle(problem.puzzle));
    const Walked plain = by_reference(checked, spec);
    spec.look_ahead = sweep.direction();
    const Tree tree(checked, spec);
    const Walked pruned = by_cursor(tree);
    const Walked reference = by_reference(checked, spec);
    REQUIRE((pruned.leaves == plain.leaves && reference.leaves == plain.leaves));
    REQUIRE(pruned.nodes == reference.nodes);
    if (pruned.nodes == plain.nodes || plain.leaves.empty()) continue;
    for (const std::string& feature : features_of(checked, tree)) ++covered[feature];
  }
  CHECK(covered.size() == 6);
  for (const auto& [feature, times] : covered) {
    INFO(feature);
    CHECK(times >= 20);
  }
}

TEST_CASE("the planner looks ahead only where it should save time", "[host]") {
  const auto looks_ahead = [](const Problem& problem, const PlanOptions& options = {}) {
    return make_plan(problem, options).spec.look_ahead.has_value();
  };
  const Puzzle eight = generate({{8, 8}, Seed{1}, 3, 8}).puzzle;
  const Plan plan = make_plan(eight, {});
  REQUIRE(plan.spec.look_ahead);
  CHECK(plan.spec == make_plan(eight, {}).spec);
  CHECK(plan.profile.nodes() < make_plan(eight, {.pruning = Pruning::none}).profile.nodes() / 2);
  CHECK_FALSE(looks_ahead(eight, {.order = Order::rows}));
  CHECK_FALSE(looks_ahead(small_puzzle()));
  CHECK(looks_ahead(small_puzzle(), looking_ahead));

  // In a block nearly every line can be finished. Eternity II has too many colours for the fast kernels.
  Problem block = eight;
  block.region = parse_squares("A1:C5");
  CHECK_FALSE(looks_ahead(block));
  CHECK_FALSE(looks_ahead(generate({{16, 16}, Seed{1}, 5, 17}).puzzle));

  CHECK(error_of([&] {
          return looks_ahead(eight, {.order = Order::rows, .pruning = Pruning::look_ahead});
        }) == Mentions{"needs the automatic order"});
  CHECK(error_of([&] {
          return looks_ahead(generate({{8, 8}, Seed{1}, 3, 29}).puzzle, looking_ahead);
        }) == Mentions{"at most 31 colours"});
  CHECK(looks_ahead(generate({{8, 8}, Seed{1}, 3, 28}).puzzle, looking_ahead));
}

TEST_CASE("every kernel follows the look-ahead on a big board, in any layout", "[solver][long]") {
  auto devices = open_devices(on_device().devices, Seconds{60});
  const KernelSources sources({});
  // pocl's local memory is the processor's cache. The limits keep the layouts from depending on it.
  const std::vector<Tuning> tunings{{.kernel = Kernel::mask,
                                     .group_size = 8,
                                     .window = 2,
                                     .table_copies = 8,
                                     .step_budget = 40,
                                     .local_memory_bytes = 65536},
                                    {.kernel = Kernel::mask, .group_size = 3, .local_memory_bytes = 6000},
                                    {.kernel = Kernel::walk, .step_budget = 200},
                                    {.kernel = Kernel::batch, .stretch = 7, .step_budget = 300}};
  std::string layouts;
  // The second needs 32-bit slots, and the third a third selector.
  for (const Generated& made : {generate({{8, 8}, Seed{2}, 3, 8}), generate({{9, 9}, Seed{1}, 4, 12}),
                                generate({{10, 10}, Seed{1}, 4, 10})}) {
    const Plan plan = make_plan(made.puzzle, {.symmetry = Symmetry::none, .pruning = Pruning::look_ahead});
    REQUIRE(SquareKinds::of(plan.tree));
    const auto [root, expected] = planted_subtree(made, plan);
    for (const Tuning& tuning : tunings) {
      SubtreeSearch search(devices.front(), {sources, plan, {.collect = true, .by_depth = true}, {tuning}});
      const SubtreeCounts counts = search.run({root}).counts;
      DeviceStatistics statistics;
      search.describe(statistics);
      INFO(statistics.kernel);
      CHECK(counts.subtrees.at(0) == expected.total);
      CHECK(counts.by_depth == expected.by_depth);
      layouts += statistics.kernel;
    }
  }
  for (const char* layout : {"4 words", "table copies 8", "tables in global memory", "sets in halves"})
    CHECK(layouts == Mentions{layout});
}

TEST_CASE("the units of a pruned tree add up, and pass an audit", "[solver]") {
  Solver solver(on_device());
  const Plan plan = make_plan(small_puzzle(), looking_ahead);
  const Count nodes = reference_search(plan.problem, plan.spec).total.nodes;
  const Count solutions = truth_of(small_puzzle()).solutions;
  for (const int depth : {0, 3, 5, 6, 11, 24, 25}) {
    Result sum;
    for (std::uint32_t shard = 1; shard <= 2; ++shard) {
      const Result part = solver.count(
          small_puzzle(),
          {.plan = {.split_depth = depth, .pruning = Pruning::look_ahead}, .shard = {shard, 2}, .audit = 1});
      CHECK(part.devices[0].audited == part.devices[0].units);
      sum.nodes += part.nodes;
      sum.solutions += part.solutions;
    }
    CHECK(sum.nodes == nodes);
    CHECK(sum.solutions == solutions);
  }
}

}  // namespace test
