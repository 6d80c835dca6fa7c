#include <map>
#include <semaphore>

#include "exact/reference.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

/// Each keeps some squares of a solution, from none to all.
std::vector<Board> partial_boards(const std::vector<Board>& solutions, Random& random) {
  std::vector<Board> boards;
  for (int tenths = 0; tenths <= 10; tenths += 2) {
    Board& board = boards.emplace_back(solutions[random.below(solutions.size())]);
    for (const Hint& piece : board.as_hints()) {
      if (between(random, 0, 9) >= tenths) board[piece.square].reset();
    }
  }
  return boards;
}

void check_completion(Problem problem, const Board& start, const Completion& completion, bool by_rows) {
  for (const Hint& hint : start.as_hints()) problem.puzzle.hints.push_back(hint);
  const std::vector<Board> solutions = solutions_of(problem);
  CHECK(completion.solutions == solutions.size());
  CHECK(completion.boards.size() == std::min<std::size_t>(solutions.size(), 2));
  for (const Board& board : completion.boards) CHECK(std::ranges::count(solutions, board) == 1);
  const detail::CheckedProblem checked(problem);
  if (by_rows)
    CHECK(completion.nodes ==
          detail::reference_search(checked, {.order = checked.open, .pin = {}}).total.nodes);
}

}  // namespace

TEST_CASE("boards of any outline are finished as by the reference, on the host and on a device",
          "[questions]") {
  Solver solver(on_device());
  int wanted = 100;
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed);
    const Problem problem = random_problem(random).first;
    if (!is_small(problem, {.order = Order::rows})) continue;
    const std::vector<Board> solutions = solutions_of(problem);
    if (solutions.empty()) continue;
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    const std::vector<Board> starts = partial_boards(solutions, random);
    const bool by_rows = wanted % 2 == 0;
    const auto completions = solver.complete(problem, starts,
                                             {.plan = {.order = by_rows ? Order::rows : Order::automatic},
                                              .boards_each = 2,
                                              .devices_only = wanted % 5 == 0});
    REQUIRE(completions.size() == starts.size());
    for (std::size_t i = 0; i < starts.size(); ++i)
      check_completion(problem, starts[i], completions[i], by_rows);
    --wanted;
  }
}

TEST_CASE("a board that does not fit is refused alone", "[questions]") {
  const Board whole = solutions_of(small_puzzle()).front();
  std::vector<Board> starts(4, whole);
  starts[1][{2, 2}] = whole[{1, 1}];
  starts[2] = Board({2, 2});
  Solver solver(on_device());
  CHECK(error_of([&] { return solver.complete(small_puzzle(), starts); }) ==
        Mentions{"partial board 1: piece"});
  std::map<std::size_t, std::string> refusals;
  const CompletionOptions going_on{
      .on_refusal = [&](std::size_t index, const std::string& reason) { refusals[index] = reason; }};
  const auto completions = solver.complete(small_puzzle(), starts, going_on);
  REQUIRE(completions.size() == 2);
  CHECK(completions[1].index == 3);
  CHECK(refusals[1] == Mentions{"used twice"});
  CHECK(refusals[2] == Mentions{"size"});

  Problem without = small_puzzle();
  without.region = parse_squares("A1:B2");
  without.excluded = {whole[{0, 0}].value().piece};
  CHECK(solver.complete(without, std::vector{whole}, going_on).empty());
  CHECK(refusals[0] == Mentions{"excluded"});
  Board around = whole;
  for (const Square square : without.region) around[square].reset();
  CHECK(solver.complete(without, std::vector{around}, going_on).empty());
  CHECK(refusals[0] == "3 pieces are left for 4 empty squares");
}

TEST_CASE("a source may wait for each answer", "[questions]") {
  Solver solver(on_device());
  for (const bool devices_only : {false, true}) {
    std::binary_semaphore answered(1);
    int asked = 0;
    bool was_left_waiting = false;
    const auto source = [&]() -> std::optional<Board> {
      // Without the answer it would wait for ever.
      was_left_waiting = !answered.try_acquire_for(std::chrono::minutes(2));
      return ++asked > 3 || was_left_waiting ? std::nullopt : std::optional(Board(small_puzzle().size));
    };
    const Result result = solver.complete(small_puzzle(), source,
                                          [&](const Completion&) { return answered.release(), Next::more; },
                                          {.devices_only = devices_only});
    CHECK_FALSE(was_left_waiting);
    CHECK(result.complete());
    CHECK(result.solutions == truth_of(small_puzzle()).solutions * 3);
  }
}

TEST_CASE("a hard board does not hold up easy ones", "[questions]") {
  const Generated made = generate({.size = {10, 10}});
  Board easy = made.planted;
  easy[{9, 9}].reset();
  const std::vector boards{Board(made.puzzle.size), easy};
  std::size_t next = 0;
  std::vector<std::size_t> answered;
  const Result result =
      Solver(on_device())
          .complete(
              made.puzzle,
              [&] { return next < boards.size() ? std::optional(boards[next++]) : std::nullopt; },
              [&](const Completion& completion) { return answered.push_back(completion.index), Next::stop; });
  CHECK(result.status == Status::enough_found);
  CHECK(answered == std::vector<std::size_t>{1});
}

}  // namespace test
