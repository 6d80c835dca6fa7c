#include <cmath>
#include <map>

#include "random_problems.hpp"

namespace test {
namespace {

std::vector<Board> sample_of(Solver& solver, const Problem& problem, std::size_t size,
                             const SearchOptions& options = {}) {
  std::vector<Board> boards;
  const Result result = solver.sample(
      problem, SampleSize{size}, [&](const Board& board) { return boards.push_back(board), Next::more; },
      options);
  REQUIRE(result.complete());
  return boards;
}

/// Pearson's statistic, in standard deviations above its mean. Every draw must be one of the solutions.
double unevenness(const std::vector<Board>& draws, const std::vector<Board>& solutions) {
  std::map<std::vector<Board::Cell>, double> times;
  for (const Board& board : solutions) times[board.cells()] = 0;
  for (const Board& board : draws) ++times.at(board.cells());
  const auto kinds = static_cast<double>(times.size());
  const double expected = static_cast<double>(draws.size()) / kinds;
  double sum = 0;
  for (const auto& [board, seen] : times) sum += (seen - expected) * (seen - expected) / expected;
  return (sum - (kinds - 1)) / std::sqrt(2 * kinds);
}

constexpr double most_unevenness = 5;

}  // namespace

TEST_CASE("a sample is uniform over numbered, turned solutions", "[questions]") {
  Solver solver(on_device());
  int wanted = 120;
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed);
    const auto [problem, options] = random_problem(random);
    if (!is_small(problem, options)) continue;
    const std::vector<Board> solutions = solutions_of(problem);
    if (solutions.size() > 600) continue;
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    for (const SearchOptions& search : {SearchOptions{.plan = options, .seed = Seed{seed}},
                                        SearchOptions{.seed = Seed{seed}, .merging = Merging::states}}) {
      const auto draws = sample_of(solver, problem, 20 * solutions.size() + 1, search);
      REQUIRE(draws.size() == (solutions.empty() ? 0 : 20 * solutions.size() + 1));
      if (!solutions.empty()) CHECK(unevenness(draws, solutions) < most_unevenness);
    }
    --wanted;
  }
}

TEST_CASE("the test of uniformity sees a tenth of the solutions drawn twice as often", "[host]") {
  const std::vector<Board> solutions = solutions_of(small_puzzle());
  REQUIRE(solutions.size() > 50);
  Random random(1);
  std::vector<Board> draws;
  while (draws.size() < 20 * solutions.size())
    draws.push_back(solutions[random.below(solutions.size() * 11 / 10) % solutions.size()]);
  CHECK(unevenness(draws, solutions) > most_unevenness);
}

TEST_CASE("a seed gives the same sample, however the tree is cut", "[questions]") {
  Problem blocks = load_puzzle(EDGEMATCH_SOURCE_DIR "/data/7x7.json");
  blocks.region = parse_squares("A1:C3");
  // Its twins are merged and left over, so each leaf has a weight of its own.
  Problem twins = planted({6, 6}, 1, 2, 2).puzzle;
  twins.region = parse_squares("A1:C4");
  for (const Problem& problem : {blocks, twins}) {
    Solver solver(on_device());
    Solver others(on_device({.kernel = Kernel::walk}, 2));
    // So many draws are found by the host, and so few by counting again on the device.
    const auto many = sample_of(solver, problem, 20'000, {.seed = Seed{7}, .merging = Merging::none});
    const auto few = sample_of(others, problem, 5, {.seed = Seed{7}, .merging = Merging::none});
    for (std::size_t i = 0; i < few.size(); ++i) CHECK(look_of(problem, few[i]) == look_of(problem, many[i]));
    CHECK(few == sample_of(solver, problem, 5, {.seed = Seed{7}, .merging = Merging::none}));
    CHECK(few != sample_of(solver, problem, 5, {.seed = Seed{8}, .merging = Merging::none}));
  }
}

TEST_CASE("a sample needs the whole count", "[questions]") {
  Solver solver(on_device());
  int boards = 0;
  const auto count = [&](const Board&) { return ++boards, Next::more; };
  const Puzzle endless = generate({.size = {10, 10}}).puzzle;
  CHECK(solver
            .sample(endless, SampleSize{1}, count,
                    {.plan = {.order = Order::rows}, .time_limit = Seconds{0.05}})
            .status == Status::time_limit);
  CHECK(boards == 0);
  CHECK(error_of([&] {
          return solver.sample(small_puzzle(), SampleSize{1}, count, {.shard = {1, 2}});
        }) == Mentions{"no units, shard or ledger"});
  for (const SampleSize size : {SampleSize{0}, SampleSize{10'000'001}})
    CHECK(error_of([&] { return solver.sample(small_puzzle(), size, count); }) ==
          Mentions{"from 1 to 10,000,000"});
}

}  // namespace test
