// The boards that solve and merge list are exactly the distinct solutions of the work that was asked for.
#include <set>

#include "exact/jobs/board_lister.hpp"
#include "exact/reference.hpp"
#include "ledger/records.hpp"
#include "plan/distinct_filter.hpp"
#include "plan/unit_selection.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using namespace detail;
using Looks = std::multiset<std::string>;

Problem fixture_problem(const std::string& name) {
  Puzzle puzzle = load_puzzle(EDGEMATCH_SOURCE_DIR "/tests/fixtures/inputs/" + name);
  puzzle.hints.clear();
  return puzzle;
}

/// Every leaf of a plan, by the reference search.
class Leaves {
 public:
  Leaves(const Problem& problem, const PlanOptions& options)
      : plan(make_plan(problem, options)), problem_(problem) {
    reference_search(plan.problem, plan.spec, {}, [&](const Path& leaf) { paths.push_back(leaf); });
    std::sort(paths.begin(), paths.end());
    UnitIndex index(plan.tree, plan.split_depth);
    while (const auto range = index.range(unit_starts_.size())) unit_starts_.push_back(range->begin);
  }

  [[nodiscard]] std::size_t units() const { return unit_starts_.size(); }
  [[nodiscard]] std::string look(const Path& leaf) const {
    return look_of(problem_, plan.symmetries.board(leaf));
  }

  [[nodiscard]] Looks distinct_in(const UnitList& units, Shard shard = {}) const {
    const UnitSelection selection(units, shard);
    std::set<std::string> looks;
    for (const Path& leaf : paths) {
      const auto unit =
          std::upper_bound(unit_starts_.begin(), unit_starts_.end(), leaf) - unit_starts_.begin() - 1;
      if (selection.contains(unit)) looks.insert(look(leaf));
    }
    return {looks.begin(), looks.end()};
  }

  Plan plan;
  std::vector<Path> paths;

 private:
  Problem problem_;
  std::vector<Path> unit_starts_;
};

Looks listed_by_solve(Solver& solver, const Problem& problem, const SearchOptions& options) {
  Looks looks;
  const auto keep = [&](const Board& board) { return looks.insert(look_of(problem, board)), Next::more; };
  REQUIRE(solver.solve(problem, keep, options).complete());
  return looks;
}

Looks listed_by_merge(const Problem& problem, const std::vector<std::filesystem::path>& files,
                      const UnitList& units = {}) {
  Looks looks;
  const auto keep = [&](const Merged&, const Board& board) { looks.insert(look_of(problem, board)); };
  const Merged merged = merge_ledgers(files, {units, keep});
  REQUIRE(merged.complete());
  REQUIRE(merged.boards.empty());
  return looks;
}

/// Leaves the ledger as a limit of boards, a signal or a crash would.
void interrupt(Solver& solver, const Problem& problem, SearchOptions options, Random& random) {
  const std::stop_source source;
  options.stop = source.get_token();
  const bool by_signal = random.below(2) == 0;
  int boards_left = between(random, 1, 20);
  const auto stop_soon = [&](const Board&) {
    if (--boards_left > 0) return Next::more;
    if (by_signal) source.request_stop();
    return by_signal ? Next::more : Next::stop;
  };
  solver.solve(problem, stop_soon, options);
  if (random.below(3) == 0)
    std::filesystem::resize_file(options.ledger, random.below(std::filesystem::file_size(options.ledger)));
}

UnitList random_units(Random& random, std::size_t all) {
  UnitList units;
  for (int runs = between(random, 0, 2); runs > 0; --runs) {
    const std::uint64_t first = random.below(all);
    units.push_back({UnitNumber{first}, UnitNumber{first + random.below(all)}, 1 + random.below(3)});
  }
  return units;
}

void check_listings(Solver& solver, const Problem& problem, const PlanOptions& plan, Random& random) {
  const Leaves leaves(problem, plan);
  const std::vector ledgers{fresh_path(), fresh_path()};
  for (int run = 0; run < 4; ++run) {
    const int shards = between(random, 1, 3);
    SearchOptions options{.plan = plan,
                          .units = random_units(random, leaves.units()),
                          .shard = {static_cast<std::uint32_t>(between(random, 1, shards)),
                                    static_cast<std::uint32_t>(shards)}};
    if (run > 0) options.ledger = ledgers[random.below(2)];
    if (run > 0 && random.below(2) == 0) interrupt(solver, problem, options, random);
    REQUIRE(listed_by_solve(solver, problem, options) == leaves.distinct_in(options.units, options.shard));
  }
  // The two ledgers now overlap, and together have everything.
  for (const std::uint32_t shard : {1U, 2U}) {
    REQUIRE(
        listed_by_solve(solver, problem, {.plan = plan, .shard = {shard, 2}, .ledger = ledgers[shard - 1]}) ==
        leaves.distinct_in({}, {shard, 2}));
  }
  REQUIRE(listed_by_merge(problem, ledgers) == leaves.distinct_in({}));
  const UnitList some = random_units(random, leaves.units());
  REQUIRE(listed_by_merge(problem, ledgers, some) == leaves.distinct_in(some));
  REQUIRE(listed_by_solve(solver, problem, {.plan = plan, .ledger = ledgers[0]}) == leaves.distinct_in({}));
}

}  // namespace

TEST_CASE("any shards, units, order, symmetry and interruptions list their distinct solutions",
          "[property][long]") {
  // Short launches, so that a stop finds work unfinished.
  std::array solvers{Solver(on_device({.kernel = Kernel::walk, .step_budget = 50})),
                     Solver(on_device({.step_budget = 50}, 2))};
  int with_repeats = 0;
  for (std::uint64_t seed = 0; with_repeats < 40; ++seed) {
    Random random(seed);
    auto [problem, plan] = random_problem(random);
    if (random.below(2) == 0) plan.symmetry = Symmetry::none;
    if (!is_small(problem, plan)) continue;
    const Plan made = make_plan(problem, plan);
    if (made.symmetries.leaves_are_distinct() && seed % 8 != 0) continue;
    with_repeats += made.symmetries.leaves_are_distinct() ? 0 : 1;
    plan.split_depth = between(random, 0, std::min(made.tree.depth(), 4));
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    check_listings(solvers.at(random.below(2)), problem, plan, random);
  }
}

TEST_CASE("thousands of boards with no pinned corner are all listed", "[property]") {
  const Problem problem = fixture_problem("rimless-3x3.json");
  REQUIRE(truth_of(problem).looks == 2957);
  Solver solver(on_device());
  Random random(0);
  check_listings(solver, problem, {.split_depth = 2}, random);
}

TEST_CASE("a whole tree gives each solution once, however little is remembered", "[host]") {
  const Leaves leaves(fixture_problem("rimless-3x3.json"), {});
  std::vector<Path> shuffled = leaves.paths;
  Random(0).shuffle(shuffled);
  for (const std::size_t bytes : {0, 10'000, 100'000}) {
    DistinctFilter filter(leaves.plan.symmetries, DistinctFilter::Leaves::all, bytes);
    Looks looks;
    for (const Path& leaf : shuffled) {
      if (filter.is_new(leaf)) looks.insert(leaves.look(leaf));
    }
    CHECK(looks == leaves.distinct_in({}));
  }
}

TEST_CASE("a part of a tree gives each of its solutions, past any limit on memory", "[host]") {
  const Leaves leaves(fixture_problem("rimless-3x3.json"), {});
  DistinctFilter filter(leaves.plan.symmetries, DistinctFilter::Leaves::some, 0);
  std::set<std::string> looks;
  for (std::size_t leaf = 0; leaf < leaves.paths.size(); leaf += 3)
    REQUIRE(filter.is_new(leaves.paths[leaf]) == looks.insert(leaves.look(leaves.paths[leaf])).second);
}

TEST_CASE("boards that come after the last one wanted still reach the ledger", "[host]") {
  const Leaves leaves(small_puzzle(), {.order = Order::rows});
  LedgerFile ledger(fresh_path(), LedgerFile::Access::append);
  ledger.append(encode(Header{leaves.plan.problem, leaves.plan.spec, leaves.plan.split_depth, true}));
  BoardLister lister(
      leaves.plan, [](const BoardBatch&) { return Next::stop; }, &ledger, true, DistinctFilter::Leaves::all);
  for (const std::size_t leaf : {0, 1}) {
    std::vector<FoundLeaf> found{{0, leaves.paths.at(leaf)}};
    CHECK(lister.offer(found) == Next::stop);
  }
  CHECK(merge_ledgers({ledger.path()}).boards.size() == 2);
}

TEST_CASE("a ledger with only the boards that were shown lists all those of any units", "[ledger]") {
  const Problem problem = fixture_problem("hinted-4x3.json");
  const PlanOptions plan{.order = Order::rows, .symmetry = Symmetry::none, .split_depth = 2};
  const Leaves leaves(problem, plan);
  const auto file = fresh_path();
  std::filesystem::copy_file(EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-1-shown-boards.ledger", file);
  const Merged before = merge_ledgers({file});
  CHECK(listed_by_merge(problem, {file}) == leaves.distinct_in({}));
  const UnitList odd = parse_units("1-/2");
  CHECK_FALSE(merge_ledgers({file}, {odd}).complete());

  Solver solver(on_device());
  int warnings = 0;
  SearchOptions options{
      .plan = plan, .units = odd, .ledger = file, .on_warning = [&](const std::string&) { ++warnings; }};
  for (int run = 0; run < 2; ++run)
    CHECK(listed_by_solve(solver, problem, options) == leaves.distinct_in(odd));
  CHECK(warnings == 1);
  CHECK(listed_by_merge(problem, {file}, odd) == leaves.distinct_in(odd));

  const Result whole =
      solver.solve(problem, [](const Board&) { return Next::more; }, {.plan = plan, .ledger = file});
  CHECK(whole.solutions == 80);
  CHECK(whole.nodes == before.nodes);
  CHECK(merge_ledgers({file}).confirmations == 0);
}

}  // namespace test
