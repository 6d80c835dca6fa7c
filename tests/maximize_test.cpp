// The boards that a best-score search finds for each goal, and when it stops.
#include "best_boards.hpp"
#include "model/checked_problem.hpp"
#include "model/grid.hpp"
#include "model/random.hpp"

namespace test {
namespace {

using Ending = MaximizeResult::Ending;

}  // namespace

TEST_CASE("scores are true and hints hold, on any shape of puzzle", "[maximize]") {
  Solver solver(on_device());
  detail::Random random(7);
  for (std::uint64_t round = 0; round < 16; ++round) {
    const Size size{2 + static_cast<int>(random.below(9)), 1 + static_cast<int>(random.below(9))};
    INFO("round " << round << ", " << to_string(size));
    const Generated made = planted(size, round, 3, round % 8 == 7 ? 60 : 7);
    Puzzle puzzle = made.puzzle;
    for (const Hint& cell : made.planted.as_hints()) {
      if (round % 4 == 1)
        puzzle.pieces[detail::index_of(cell.placement.piece)] = made.puzzle.shown(cell.placement);
      if (cell.square != Square{} && random.below(9) == 0)
        puzzle.hints.push_back(
            {cell.square, {cell.placement.piece, round % 4 == 1 ? Turns{0} : cell.placement.turns}});
    }
    puzzle.pieces_turn = round % 4 != 1;
    puzzle.has_rim = round % 3 != 1;
    puzzle = spoilt(puzzle);
    if (round % 5 == 2) puzzle.pieces.push_back({Colour{4}, Colour{5}, Colour{6}, Colour{98}});
    MaximizeOptions options{.seed = Seed{round}, .width = Width{300}};
    if (round % 6 == 5) random.shuffle(options.strategy.order.emplace(detail::all_squares(size)));
    std::vector<Score> heard;
    options.on_improvement = [&](const Board& board, Score score) {
      heard.push_back(Score{matched_joins(puzzle, board)} == score ? score : Score{-1});
    };
    const MaximizeResult result = solver.maximize(puzzle, options);
    check_standings(puzzle, result);
    REQUIRE(heard.front() >= Score{0});
    REQUIRE(std::adjacent_find(heard.begin(), heard.end(), std::greater_equal{}) == heard.end());
    REQUIRE(heard.back() == result.score);
    REQUIRE((result.ending == Ending::perfect) == verify(puzzle, result.boards.front()).solved);
  }
}

TEST_CASE("a solvable puzzle reaches its perfect score", "[maximize]") {
  Solver solver(on_device());
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Puzzle puzzle = generate({.size = {6, 6},
                                    .seed = Seed{seed},
                                    .frame_colours = 3,
                                    .inner_colours = 7,
                                    .hints = static_cast<int>(seed % 2)})
                              .puzzle;
    for (const Strategy& strategy : {Strategy{}, Strategy{.order = detail::all_squares(puzzle.size)}}) {
      const MaximizeResult result =
          solver.maximize(puzzle, {.time_limit = Seconds{600}, .strategy = strategy});
      check_standings(puzzle, result);
      CHECK(result.ending == Ending::perfect);
      CHECK(result.score == Score{60});
      CHECK(result.devices.size() == 1);
    }
  }
  const Generated made = planted({4, 3}, 0, 2, 2);
  Puzzle all_hinted = made.puzzle;
  all_hinted.hints = made.planted.as_hints();
  CHECK(solver.maximize(all_hinted).boards == std::vector{made.planted});
}

TEST_CASE("a best-score search stops at its target, or when told to", "[maximize]") {
  Solver solver(on_device({}, 2));
  const MaximizeResult reached = solver.maximize(spoilt(small_puzzle()), {.target = Score{39}});
  CHECK(reached.ending == Ending::target);
  CHECK(reached.score == Score{39});

  const std::stop_source source;
  const auto stop_once_searching = [&](const MaximizeProgress& now) {
    if (now.nodes > 0) source.request_stop();
  };
  const MaximizeResult cancelled = solver.maximize(
      hard_puzzle(), {.target = Score{264}, .stop = source.get_token(), .on_progress = stop_once_searching});
  CHECK(cancelled.ending == Ending::cancelled);
  check_standings(hard_puzzle(), cancelled);
  CHECK(cancelled.nodes > 0);
  CHECK(cancelled.nodes == cancelled.devices[0].nodes + cancelled.devices[1].nodes);

  const MaximizeResult at_once = solver.maximize(hard_puzzle(), {.time_limit = Seconds{0}});
  CHECK(at_once.ending == Ending::time_limit);
  check_standings(hard_puzzle(), at_once);
}

TEST_CASE("the other goals give boards with no mismatch, and rows have no hole", "[maximize]") {
  Solver solver(on_device());
  std::map<Goal, Placed> reached;
  for (const Goal goal : {Goal::rows, Goal::pieces}) {
    const auto ledger = fresh_path();
    const MaximizeResult result =
        solver.maximize(hard_puzzle(), {.ledger = ledger, .goal = goal, .width = Width{5000}});
    reached[goal] = result.placed;
    CHECK(result.placed > solver.maximize(hard_puzzle(), {.time_limit = Seconds{0}, .goal = goal}).placed);
    CHECK(result.boards_by_placed.rbegin()->first == result.placed);
    CHECK(merge_score_ledgers({ledger}).boards == result.boards);
    for (Board board : result.boards) {
      const Verdict verdict = verify(hard_puzzle(), board);
      REQUIRE((verdict.faults.empty() && Placed{verdict.placed} == result.placed &&
               Score{verdict.score} == result.score));
      if (goal != Goal::rows) continue;
      std::vector<bool> filled;
      for (const Square square : detail::CheckedProblem(hard_puzzle()).open)
        filled.push_back(board[square].has_value());
      REQUIRE(std::is_sorted(filled.rbegin(), filled.rend()));
    }
    CHECK(error_of([&] { return solver.maximize(hard_puzzle(), {.ledger = ledger}); }) ==
          Mentions{"not of a best-score search for joins"});
    CHECK(solver.maximize(hard_puzzle(), {.goal = goal, .target_placed = result.placed}).ending ==
          Ending::target);
    CHECK(solver.maximize(small_puzzle(), {.goal = goal}).ending == Ending::perfect);
    CHECK(error_of([&] { check_maximize(small_puzzle(), {.target = Score{3}, .goal = goal}); }) ==
          Mentions{"number of pieces"});
  }
  CHECK(reached[Goal::pieces] > reached[Goal::rows]);
}

TEST_CASE("the self-test ends where a hole lets any of a thousand pieces follow", "[maximize][long]") {
  Puzzle puzzle = planted({26, 26}, 1, 55, 200).puzzle;
  detail::Random random(1);
  while (puzzle.pieces.size() < max_pieces) {
    for (Colour& colour : puzzle.pieces.emplace_back()) colour = static_cast<Colour>(56 + random.below(200));
  }
  const MaximizeResult result =
      Solver(on_device()).maximize(puzzle, {.goal = Goal::pieces, .width = Width{4}});
  CHECK((result.ending == Ending::width || result.ending == Ending::perfect));
  CHECK(verify(puzzle, result.boards.front()).faults.empty());
}

TEST_CASE("a pass of any width keeps within a limit on memory", "[maximize]") {
  SolverOptions options = on_device();
  options.memory = MemorySize{4U << 20U};
  const std::stop_source source;
  const auto stop_once_searching = [&](const MaximizeProgress& now) {
    if (now.nodes > 1'000'000) source.request_stop();
  };
  CHECK(Solver(options)
            .maximize(hard_puzzle(), {.stop = source.get_token(),
                                      .on_progress = stop_once_searching,
                                      .width = Width{1'000'000'000}})
            .ending == Ending::cancelled);
  options.memory = MemorySize{1000};
  CHECK(error_of([&] { return Solver(options).maximize(hard_puzzle()); }) ==
        Mentions{"memory limit of 1000 bytes"});
}

TEST_CASE("a pass that cuts nothing proves its board, and ends the search", "[maximize]") {
  Solver solver(on_device());
  const Puzzle puzzle = spoilt(planted({3, 3}, 5, 4, 4).puzzle);
  for (const Goal goal : {Goal::joins, Goal::pieces, Goal::rows}) {
    const MaximizeResult result = solver.maximize(puzzle, {.time_limit = Seconds{1e6}, .goal = goal});
    CHECK((result.optimal && result.ending == Ending::proof && !result.time_to_target));
    // Each board counts once: 4! ways for the corners, 4! for the edges, and the centre's turns.
    Count boards;
    for (const auto& [score, count] : result.boards_by_score) boards += count;
    if (goal == Goal::joins) CHECK(boards == 24 * 24 * 4);
  }
  CHECK(!solver.maximize(puzzle, {.width = Width{20}}).optimal);
}

TEST_CASE("holes do not pay where colours are few", "[maximize]") {
  Solver solver(on_device());
  for (const int colours : {1, 2}) {
    const Puzzle puzzle = planted({18, 18}, 1, 1, colours).puzzle;
    CHECK(solver.maximize(puzzle, {.goal = Goal::pieces, .width = Width{20'000}}).placed == Placed{324});
  }
}

TEST_CASE("a narrow pass solves a puzzle with abundant solutions", "[maximize]") {
  Solver solver(on_device());
  for (const Goal goal : {Goal::joins, Goal::pieces}) {
    int solved = 0;
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
      const Puzzle puzzle = planted({16, 16}, seed, 3, 6).puzzle;
      solved += static_cast<int>(solver.maximize(puzzle, {.goal = goal, .width = Width{20'000}}).score ==
                                 Score{480});
    }
    CHECK(solved >= 4);
  }
}

TEST_CASE("a region's score is out of its own joins", "[maximize]") {
  const MaximizeResult result = Solver(on_device())
                                    .maximize(generate({.size = {12, 12}}).puzzle,
                                              {.width = Width{500}, .region = parse_squares("B2:K11")});
  CHECK(result.perfect == Score{180});
  CHECK((result.score > Score{160} && result.busy > 0 && result.busy <= 1));
}

}  // namespace test
