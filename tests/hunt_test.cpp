// A guided `solve`.
#include <cmath>
#include <set>

#include "random_problems.hpp"

namespace test {
namespace {

struct Hunted {
  Result result;
  std::multiset<std::string> looks;
};

Hunted hunt(Solver& solver, const Problem& problem, SearchOptions options = {}, std::size_t most = SIZE_MAX) {
  options.search = Search::guided;
  Hunted hunted;
  const auto keep = [&](const Board& board) {
    hunted.looks.insert(look_of(problem, board));
    return hunted.looks.size() < most ? Next::more : Next::stop;
  };
  hunted.result = solver.solve(problem, keep, options);
  return hunted;
}

const Puzzle& many_solutions() {
  static const Puzzle puzzle = generate({.size = {6, 6}, .frame_colours = 3, .inner_colours = 5}).puzzle;
  return puzzle;
}

}  // namespace

TEST_CASE("a hunt that cuts nothing has the exact counts", "[guided]") {
  Solver solver(on_device());
  Random random(21);
  for (int tried = 0; tried < 25;) {
    const auto [problem, plan] = random_problem(random);
    if (!is_small(problem, plan)) continue;
    INFO("problem " << tried++);
    const Truth truth = truth_of(problem);
    const Hunted hunted = hunt(solver, problem, {.plan = plan});
    REQUIRE((hunted.result.complete() && hunted.result.whole));
    REQUIRE(hunted.result.solutions == truth.solutions);
    REQUIRE(hunted.result.distinct == truth.distinct);
    REQUIRE(hunted.looks.size() == truth.looks);
    REQUIRE(std::set(hunted.looks.begin(), hunted.looks.end()).size() == truth.looks);
  }
  const Puzzle one_square{.size = {1, 1}, .pieces = {Piece{}}};
  CHECK(hunt(solver, one_square).result.solutions == 4);
}

TEST_CASE("a hunt too wide for one descent has the exact counts", "[guided]") {
  SolverOptions options = on_device({}, 2);
  options.memory = MemorySize{16U << 20U};
  Solver solver(options);
  const Puzzle puzzle = generate({.size = {6, 6}, .seed = Seed{1}}).puzzle;
  const PlanOptions rows{.order = Order::rows, .symmetry = Symmetry::none};
  const Result exact = Solver(on_device()).count(puzzle, {.plan = rows, .by_depth = true});
  for (const char* recipe : {"depth-first=0", "depth-first=1"}) {
    const Result hunted =
        hunt(solver, puzzle,
             {.plan = rows, .by_depth = true, .width = Width{10'000'000'000}, .recipe = parse_recipe(recipe)})
            .result;
    CHECK((hunted.complete() && hunted.whole));
    CHECK(hunted.solutions == exact.solutions);
    CHECK(hunted.nodes_by_depth == exact.nodes_by_depth);
  }
}

TEST_CASE("a series frees the memory of its narrow passes for its wide ones", "[guided]") {
  SolverOptions options = on_device();
  options.memory = MemorySize{24U << 20U};
  Solver solver(options);
  const Puzzle puzzle = generate({.size = {6, 6}, .seed = Seed{1}}).puzzle;
  const Result hunted = hunt(solver, puzzle).result;
  CHECK(hunted.devices[0].kernel == Mentions{"with cuts"});
  CHECK(hunted.complete());
  CHECK(hunted.solutions == Solver(on_device()).count(puzzle).solutions);
}

TEST_CASE("a hunt says that there is no solution only if it cut nothing", "[guided]") {
  Puzzle unsolvable = generate({.size = {5, 5}, .frame_colours = 3, .inner_colours = 6}).puzzle;
  std::swap(unsolvable.pieces.back()[0], unsolvable.pieces.back()[1]);
  Solver solver(on_device());
  const PlanOptions rows{.order = Order::rows, .symmetry = Symmetry::none};
  const Result exact = solver.count(unsolvable, {.plan = rows, .by_depth = true});
  REQUIRE(exact.solutions == 0);

  const auto ledger = fresh_path();
  const Result narrow = hunt(solver, unsolvable, {.plan = rows, .ledger = ledger, .width = Width{20}}).result;
  CHECK((narrow.status == Status::width && !narrow.whole));
  CHECK(!merge_ledgers({ledger}).complete());
  CHECK(merge_ledgers({ledger}).done == 1);

  const Result wide =
      hunt(solver, unsolvable, {.plan = rows, .by_depth = true, .width = Width{10'000'000}}).result;
  CHECK((wide.complete() && wide.whole));
  CHECK(wide.nodes_by_depth == exact.nodes_by_depth);
  for (int run = 0; run < 2; ++run) {
    const Result series = hunt(solver, unsolvable, {.plan = rows, .ledger = ledger}).result;
    CHECK(series.complete());
    CHECK((series.devices.front().nodes > 0) == (run == 0));
  }
  CHECK(merge_ledgers({ledger}).complete());
}

TEST_CASE("a hunt's shards and ledgers give the boards of the whole pass", "[guided]") {
  Solver solver(on_device({}, 2));
  const SearchOptions whole_pass{.seed = Seed{4}, .width = Width{30'000}};
  const Hunted whole = hunt(solver, many_solutions(), whole_pass);
  REQUIRE(whole.looks.size() > 3);
  REQUIRE(whole.result.status == Status::width);

  std::vector<std::filesystem::path> ledgers;
  for (std::uint32_t index = 1; index <= 3; ++index) {
    SearchOptions options = whole_pass;
    options.shard = {index, 3};
    options.ledger = ledgers.emplace_back(fresh_path());
    static_cast<void>(hunt(solver, many_solutions(), options, 1));
    CHECK(hunt(solver, many_solutions(), options).result.nodes < whole.result.nodes);
  }
  const Merged merged = merge_ledgers(ledgers);
  std::multiset<std::string> looks;
  for (const Board& board : merged.boards) looks.insert(look_of(many_solutions(), board));
  CHECK(looks == whole.looks);
  CHECK(merged.nodes == whole.result.nodes);
  CHECK(merged.solutions == whole.result.solutions);
  CHECK((merged.done == 1 && !merged.complete()));

  Problem other = many_solutions();
  other.region = parse_squares("A1:B2");
  CHECK(error_of([&] { return hunt(solver, other, {.ledger = ledgers[0]}); }) == Mentions{"another region"});
  CHECK(error_of([&] { return solver.count(many_solutions(), {.ledger = ledgers[0]}); }) ==
        Mentions{"of a guided search"});
  CHECK(error_of([&] { return solver.maximize(many_solutions(), {.ledger = ledgers[0]}); }) ==
        Mentions{"of a guided solve"});
}

TEST_CASE("solve hunts only where that is sooner, and nothing asks for the exact search", "[guided]") {
  const Solver solver(on_device());
  const Puzzle hard = generate({.size = {10, 10}, .frame_colours = 4, .inner_colours = 9}).puzzle;
  const auto choice = [&](const Puzzle& puzzle, SearchOptions options = {}) {
    options.search = Search::automatic;
    return solver.choose_search(puzzle, options);
  };
  CHECK(choice(hard) == Search::guided);
  CHECK(choice(small_puzzle()) == Search::exact);
  CHECK(choice(small_puzzle(), {.width = Width{5}}) == Search::guided);
  CHECK(choice(hard, {.plan = {.order = Order::rows}}) == Search::exact);
  CHECK(choice(hard, {.units = parse_units("3")}) == Search::exact);
  CHECK(choice(hard, {.shard = {1, 2}}) == Search::exact);
  CHECK(solver.choose_search(hard, {}) == Search::exact);
  CHECK(error_of([&] { return choice(hard, {.units = parse_units("3"), .width = Width{5}}); }) ==
        Mentions{"chosen units"});
  CHECK(error_of([&] { return solver.choose_search(hard, {.width = Width{5}}); }) == Mentions{"no width"});
}

TEST_CASE("a forecast is near the share of puzzles that a pass solves", "[guided][long]") {
  constexpr int puzzles = 150;
  Solver solver(on_device());
  for (const Width width : {Width{300}, Width{3000}}) {
    double forecast = 0;
    double solved = 0;
    for (std::uint64_t seed = 0; seed < puzzles; ++seed) {
      const Puzzle puzzle = planted({6, 6}, seed, 3, 6).puzzle;
      forecast += estimate_hunt(puzzle, {.width = width}).passes.at(0).chance / puzzles;
      solved += hunt(solver, puzzle, {.width = width}).result.solutions > 0 ? 1.0 / puzzles : 0;
    }
    // Three standard errors of a share of so many puzzles.
    CHECK(std::abs(forecast - solved) < 3 * std::sqrt(forecast * (1 - forecast) / puzzles));
  }
  const HuntEstimate series = estimate_hunt(many_solutions());
  CHECK(series.passes.back().chance > 0.99);
  CHECK(series.nodes_per_solution.value() <= series.passes.back().nodes * 2);
}

TEST_CASE("a pass that soon meets a dead end is forecast to find nothing", "[host]") {
  int dead_ends = 0;
  for (std::uint64_t seed = 0; seed < 8; ++seed) {
    const Puzzle puzzle =
        generate({.size = {9, 8}, .seed = Seed{seed}, .frame_colours = 3, .inner_colours = 8}).puzzle;
    const auto pass = estimate_hunt(puzzle, {.width = Width{1}}).passes.at(0);
    if (pass.nodes > 20) continue;
    ++dead_ends;
    CHECK(pass.chance == 0);
  }
  CHECK(dead_ends > 0);
}

}  // namespace test
