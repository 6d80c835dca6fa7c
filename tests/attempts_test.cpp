// The attempts on the host with which a solve begins.
#include <set>

#include "random_problems.hpp"

namespace test {
namespace {

bool used_a_device(const std::vector<DeviceStatistics>& devices) {
  return std::ranges::any_of(devices, [](const DeviceStatistics& device) { return device.launches > 0; });
}

/// Checks that they are solutions, and that no two are the same one.
std::pair<std::vector<Board>, Result> first_boards(Solver& solver, const Problem& problem, std::size_t most,
                                                   SearchOptions options = {}) {
  std::vector<Board> boards;
  std::set<std::string> looks;
  options.on_warning = [](const std::string& warning) { FAIL(warning); };
  const auto keep = [&](const Board& board) {
    REQUIRE(verify(problem.puzzle, board).faults.empty());
    REQUIRE(looks.insert(look_of(problem, board)).second);
    boards.push_back(board);
    return boards.size() < most ? Next::more : Next::stop;
  };
  Result result = solver.solve(problem, keep, options);
  return {boards, result};
}

}  // namespace

TEST_CASE("easy puzzles are solved on the host, with few colours or many", "[solver]") {
  Solver solver(on_device());
  for (const auto& [side, frame, inner] :
       {std::array{16, 2, 4}, {14, 3, 6}, {26, 1, 1}, {20, 14, 60}, {26, 25, 100}}) {
    const Puzzle puzzle = planted({side, side}, 7, frame, inner).puzzle;
    INFO(side << " squares a side, " << inner << " colours");
    for (const SearchOptions& options : {SearchOptions{}, SearchOptions{.search = Search::automatic}}) {
      const auto [boards, result] = first_boards(solver, puzzle, 1, options);
      CHECK(boards.size() == 1);
      CHECK(result.status == Status::enough_found);
      CHECK(result.distinct == Count(1));
      CHECK_FALSE(used_a_device(result.devices));
    }
    const MaximizeResult best = solver.maximize(puzzle);
    CHECK(best.ending == MaximizeResult::Ending::perfect);
    CHECK_FALSE(used_a_device(best.devices));
  }
}

TEST_CASE("attempts go on while only they find boards, and a seed repeats them", "[solver]") {
  Solver solver(on_device());
  const Puzzle puzzle = planted({14, 14}, 7, 3, 6).puzzle;
  const std::vector<Board> boards = first_boards(solver, puzzle, 5, {.seed = Seed{1}}).first;
  CHECK(boards.size() == 5);
  CHECK(boards == first_boards(solver, puzzle, 5, {.seed = Seed{1}}).first);
  CHECK(boards != first_boards(solver, puzzle, 5, {.seed = Seed{2}}).first);
}

TEST_CASE("after the attempts, every other solution comes once", "[property]") {
  Solver solver(on_device());
  int wanted = 200;
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed);
    const Problem problem = random_problem(random).first;
    if (!is_small(problem, {})) continue;
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    const Truth truth = truth_of(problem);
    const Search search = seed % 2 == 0 ? Search::automatic : Search::exact_after_attempts;
    const auto [boards, result] = first_boards(solver, problem, SIZE_MAX, {.search = search});
    CHECK(result.complete());
    CHECK(boards.size() == truth.looks);
    CHECK(result.solutions == truth.solutions);
    CHECK(result.distinct == truth.distinct);
    --wanted;
  }
}

TEST_CASE("only a search that cut nothing says that there is no solution", "[solver]") {
  Solver solver(on_device());
  const auto spoiled = [](Puzzle puzzle) {
    for (Piece& piece : std::span(puzzle.pieces).last(2)) std::swap(piece[0], piece[1]);
    return puzzle;
  };
  const Puzzle small = spoiled(planted({5, 5}, 1, 6, 12).puzzle);
  REQUIRE(truth_of(small).solutions == 0);
  const Result none = first_boards(solver, small, 1).second;
  CHECK(none.complete());
  CHECK(none.solutions == 0);
  CHECK_FALSE(used_a_device(none.devices));

  const Result unknown = solver.solve(generate({.size = {12, 12}}).puzzle,
                                      [](const Board&) { return Next::stop; }, {.time_limit = Seconds{0.1}});
  CHECK(unknown.status == Status::time_limit);
}

TEST_CASE("a search that is asked for by name makes no attempts", "[solver]") {
  Solver solver(on_device());
  for (const SearchOptions& options :
       {SearchOptions{.search = Search::exact}, SearchOptions{.search = Search::guided},
        SearchOptions{.plan = {.order = Order::rows}}})
    CHECK(used_a_device(first_boards(solver, small_puzzle(), 1, options).second.devices));
}

}  // namespace test
