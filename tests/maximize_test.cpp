#include <set>

#include "ledger/score_records.hpp"
#include "ledger/target_forecast.hpp"
#include "model/grid.hpp"
#include "model/random.hpp"
#include "support.hpp"

namespace test {
namespace {

using detail::LedgerFile;
using Ending = MaximizeResult::Ending;

int matched_joins(const Puzzle& puzzle, const Board& board) {
  const auto side = [&](int row, int column, int which) {
    return puzzle.shown(board[{row, column}].value())[which];
  };
  int matched = 0;
  for (const auto [row, column] : detail::all_squares(puzzle.size)) {
    if (column > 0 && side(row, column, 3) == side(row, column - 1, 1)) ++matched;
    if (row > 0 && side(row, column, 0) == side(row - 1, column, 2)) ++matched;
  }
  return matched;
}

void check_standings(const Puzzle& puzzle, const Standings& standings) {
  REQUIRE(!standings.boards.empty());
  std::set<std::string> looks;
  for (const Board& board : standings.boards) {
    REQUIRE(verify(puzzle, board).valid);
    REQUIRE(Score{matched_joins(puzzle, board)} == standings.score);
    for (const Hint& hint : puzzle.hints) REQUIRE(board[hint.square] == hint.placement);
    REQUIRE(looks.insert(look_of(puzzle, board)).second);
  }
  REQUIRE(standings.boards_by_score.rbegin()->first == standings.score);
}

/// Two colours then occur an odd number of times, so there is no solution.
Puzzle spoilt(Puzzle puzzle) {
  std::set<int> hinted;
  for (const Hint& hint : puzzle.hints) hinted.insert(detail::index_of(hint.placement.piece));
  int piece = static_cast<int>(puzzle.pieces.size()) - 1;
  while (hinted.contains(piece)) --piece;
  *std::max_element(puzzle.pieces[piece].begin(), puzzle.pieces[piece].end()) = Colour{99};
  return puzzle;
}

const Puzzle& hard_puzzle() {
  static const Puzzle puzzle = generate({.size = {12, 12}, .hints = 2}).puzzle;
  return puzzle;
}

/// The mismatches of each square with those that the order fills before it, and with the hints.
std::vector<int> mismatches_by_depth(const Puzzle& puzzle, const std::vector<Square>& order,
                                     const Board& board) {
  std::vector<int> counts(order.size());
  for (const Join join : verify(puzzle, board).mismatches) {
    const auto depth_of = [&](Square square) {
      return (std::find(order.begin(), order.end(), square) - order.begin() + 1) % (std::ssize(order) + 1);
    };
    ++counts.at(std::max(depth_of(join.first), depth_of(join.second)) - 1);
  }
  return counts;
}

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

TEST_CASE("a strategy is derived, printed and read back", "[maximize]") {
  Solver solver(on_device());
  Strategy strategy =
      solver.derive_strategy(hard_puzzle(), {.target = Score{255}, .time_limit = Seconds{0.1}});
  CHECK(strategy.order.value().size() == 142);
  CHECK(strategy.breaks.value().size() == 9);
  CHECK((strategy.quota && strategy.colours));
  CHECK(parse_strategy(format_strategy(strategy)) == strategy);
  const Strategy searched = solver.derive_strategy(hard_puzzle());
  CHECK(searched == solver.derive_strategy(hard_puzzle(), {.time_limit = Seconds{1e6}}));
  CHECK(searched.breaks.value().size() <
        solver.derive_strategy(hard_puzzle(), {.time_limit = Seconds{0}}).breaks.value().size());
}

TEST_CASE("a strategy's order, breaks and quota bind the search", "[maximize]") {
  Solver solver(on_device());
  const auto search_with = [&](const Strategy& strategy) {
    MaximizeResult result = solver.maximize(hard_puzzle(), {.strategy = strategy, .width = Width{2000}});
    CHECK(result.strategy == strategy);
    check_standings(hard_puzzle(), result);
    return result;
  };
  const auto deepest = [](const MaximizeResult& result) {
    return std::ranges::count_if(result.nodes_by_depth, [](const Count& count) { return count > 0; });
  };
  const std::vector<Square> order = detail::CheckedProblem(hard_puzzle()).open;
  Strategy strategy{order, std::vector<Colour>{}, std::vector<Strategy::QuotaPoint>{}, std::vector<Depth>{}};
  // With no mismatch, the tree of this puzzle dies out long before its 142 squares are filled.
  const auto strict = deepest(search_with(strategy));
  CHECK((strict > 70 && strict < 135));

  for (int depth = 100; depth < 142; ++depth) strategy.breaks.value().push_back(Depth{depth});
  const MaximizeResult late = search_with(strategy);
  CHECK(deepest(late) == 142);
  for (const Board& board : late.boards) {
    int so_far = 0;
    const std::vector<int> counts = mismatches_by_depth(hard_puzzle(), order, board);
    for (int depth = 0; depth < 142; ++depth) REQUIRE((so_far += counts[depth]) <= std::max(depth - 99, 0));
  }

  // Pieces on the rim have fewer than four sides that count, so no board meets this quota.
  std::set<Colour> colours;
  for (const Piece& piece : hard_puzzle().pieces) colours.insert(piece.begin(), piece.end());
  strategy.colours.emplace(std::next(colours.begin()), colours.end());
  strategy.quota = {{Depth{100}, 400}};
  CHECK(deepest(search_with(strategy)) == 0);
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

TEST_CASE("a strategy as people type it, and one that cannot be used", "[host]") {
  const Strategy typed =
      parse_strategy("\xEF\xBB\xBF{ // mine\r\n \"colors\": [4.0, \"5\",], \"order\": \"a1:b2\",\r\n}");
  CHECK(typed == Strategy{rectangle({}, {1, 1}), {{Colour{4}, Colour{5}}}});
  CHECK(parse_strategy(R"({"breaks": [7, 7.0, "7", "7.00"]})").breaks == std::vector(4, Depth{7}));
  const auto refusal = [](const char* text) {
    return error_of([&] { check_maximize(small_puzzle(), {.strategy = parse_strategy(text, "s.json")}); });
  };
  CHECK(refusal("{\n\"breaks\": [1 2]}") == Mentions{"s.json: it is not JSON: parse error at line 2"});
  CHECK(refusal(R"({"version": 2})") == Mentions{"later release"});
  CHECK(refusal(R"({"brakes": []})") == Mentions{"is no part of a strategy"});
  CHECK(refusal(R"({"breaks": [-1]})") == Mentions{"whole numbers"});
  CHECK(refusal(R"({"breaks": ["7.5"]})") == Mentions{"whole numbers"});
  CHECK(refusal(R"({"breaks": [26]})") == Mentions{"25 empty squares"});
  CHECK(refusal(R"({"colours": [77]})") == Mentions{"colour 77"});
  CHECK(refusal(R"({"quota": [[5, 1]]})") == Mentions{"no colours"});
  CHECK(refusal(R"({"colours": [4], "quota": [[5, 2], [4, 3]]})") == Mentions{"must go up"});
  CHECK(refusal(R"({"colours": [4], "quota": [[25, 90]]})") == Mentions{"cannot be met"});
  CHECK(refusal(R"({"order": ["A1:E4"]})") == Mentions{"leaves out A5"});
  CHECK(error_of([] { check_maximize(small_puzzle(), {.target = Score{41}}); }) == Mentions{"from 0 to 40"});
}

TEST_CASE("a width and a seed give the same boards, however the work is shared or interrupted",
          "[maximize]") {
  Solver solver(on_device());
  const MaximizeOptions whole_pass{.seed = Seed{2}, .width = Width{8000}};
  const MaximizeResult whole = solver.maximize(hard_puzzle(), whole_pass);
  CHECK(whole.ending == Ending::width);

  Solver two_devices(on_device({.step_budget = 3000}, 2));
  std::vector<std::filesystem::path> ledgers;
  bool saved_before_shown = true;
  for (std::uint32_t index = 1; index <= 2; ++index) {
    MaximizeOptions options = whole_pass;
    options.shard = {index, 2};
    options.ledger = ledgers.emplace_back(fresh_path());
    const std::stop_source source;
    options.stop = source.get_token();
    options.on_improvement = [&](const Board&, Score score) {
      saved_before_shown = saved_before_shown && merge_score_ledgers({options.ledger}).score == score;
    };
    options.on_progress = [&](const MaximizeProgress& now) {
      if (now.nodes > 0) source.request_stop();
    };
    options.progress_interval = Seconds{0.001};
    check_standings(hard_puzzle(), two_devices.maximize(hard_puzzle(), options));
    options.stop = {};
    const MaximizeResult resumed = two_devices.maximize(hard_puzzle(), options);
    CHECK(resumed.nodes < whole.nodes);
    const MaximizeResult again = solver.maximize(hard_puzzle(), options);
    CHECK((again.nodes == resumed.nodes && again.devices.front().nodes == 0));
    CHECK(merge_score_ledgers(ledgers).done == index / 2.0);
  }
  CHECK(saved_before_shown);

  ledgers.push_back(fresh_path());
  std::filesystem::copy_file(ledgers[1], ledgers[2]);
  const MergedStandings merged = merge_score_ledgers(ledgers);
  CHECK(merged.boards == whole.boards);
  CHECK(merged.boards_by_score == whole.boards_by_score);
  CHECK(merged.nodes_by_depth == whole.nodes_by_depth);
  CHECK(merged.repeats > 0);
}

TEST_CASE("the shards of a wide pass stop, resume and merge", "[maximize][long]") {
  // A stop loses the descent in hand, and with little memory a shard has many.
  SolverOptions small = on_device();
  small.memory = MemorySize{32U << 20U};
  Solver solver(small);
  const Puzzle puzzle = spoilt(generate({.size = {9, 9}}).puzzle);
  std::vector<std::filesystem::path> ledgers;
  Count nodes;
  for (std::uint32_t index = 1; index <= 2; ++index) {
    MaximizeOptions options{
        .shard = {index, 2}, .ledger = ledgers.emplace_back(fresh_path()), .width = Width{1'200'000}};
    const std::stop_source source;
    options.stop = source.get_token();
    options.progress_interval = Seconds{0.001};
    options.on_progress = [&](const MaximizeProgress& now) {
      if (now.share_done > 0.6 && now.time_left) source.request_stop();
    };
    const MaximizeResult stopped = solver.maximize(puzzle, options);
    CHECK(merge_score_ledgers({options.ledger}).nodes * 2 > stopped.nodes);
    options.stop = {};
    nodes += solver.maximize(puzzle, options).nodes;
  }
  const MergedStandings merged = merge_score_ledgers(ledgers);
  CHECK((merged.done == 1 && merged.repeats == 0 && !merged.lower_bounds && merged.nodes == nodes));
  CHECK(merged.target == static_cast<int>(merged.score) + 1);

  // A second run of a shard has other nodes, and is no conflict.
  static_cast<void>(solver.maximize(
      puzzle, {.shard = {1, 2}, .ledger = ledgers.emplace_back(fresh_path()), .width = Width{1'200'000}}));
  const MergedStandings again = merge_score_ledgers(ledgers);
  CHECK((again.done == 1 && again.repeats > 0 && !again.lower_bounds));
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

TEST_CASE("a region's score is out of its own joins", "[maximize]") {
  const MaximizeResult result = Solver(on_device())
                                    .maximize(generate({.size = {12, 12}}).puzzle,
                                              {.width = Width{500}, .region = parse_squares("B2:K11")});
  CHECK(result.perfect == Score{180});
  CHECK((result.score > Score{160} && result.busy > 0 && result.busy <= 1));
}

TEST_CASE("a forecast follows the ratio of the counts of boards", "[host]") {
  Standings standings{.nodes = 600'000'000'000, .device_time = Seconds{60}};
  // The last cut hides most boards of the lowest score.
  for (const auto& [score, boards] :
       std::map<int, int>{{459, 5000}, {460, 27'000}, {461, 900}, {462, 30}, {463, 1}})
    standings.boards_by_score[Score{score}] = boards;
  const auto seconds_to = [&](int target) {
    return detail::time_to_reach(standings, target).value().value.count();
  };
  CHECK((seconds_to(463) > 60 && seconds_to(463) < 600));
  CHECK((seconds_to(464) / seconds_to(463) > 40 && seconds_to(464) / seconds_to(463) < 70));
  const TimeForecast on_eight = detail::time_to_reach(standings, 465, 8).value();
  CHECK(std::abs(8 * on_eight.value.count() / seconds_to(465) - 1) < 1e-9);
  CHECK((on_eight.low < on_eight.value / 2 && on_eight.high > on_eight.value * 2));
  CHECK(!detail::time_to_reach({.boards_by_score = {{Score{460}, 3}}, .device_time = Seconds{60}}, 461));

  // A short search gains by growing wider.
  const double after_long_search = seconds_to(464);
  standings.nodes = 100'000'000;
  CHECK((seconds_to(464) < after_long_search / 3 && seconds_to(464) > after_long_search / 10));

  // Here the cut hides nearly all the lower boards. A score that was not met in a minute is not due sooner.
  standings.boards_by_score = {{Score{460}, 1700}, {Score{461}, 600}};
  const TimeForecast unseen = detail::time_to_reach(standings, 462).value();
  CHECK((unseen.value > Seconds{59} && unseen.high > 20 * unseen.value));
}

TEST_CASE("a resumed series goes on with a wider pass", "[maximize]") {
  Solver solver(on_device());
  const auto ledger = fresh_path();
  const MaximizeResult first = solver.maximize(hard_puzzle(), {.ledger = ledger, .width = Width{3000}});
  const std::stop_source source;
  Width next{};
  const auto stop_in_next_pass = [&](const MaximizeProgress& now) {
    if (next == Width{} && (next = now.width) != Width{}) source.request_stop();
  };
  const MaximizeResult second = solver.maximize(
      hard_puzzle(), {.ledger = ledger, .stop = source.get_token(), .on_progress = stop_in_next_pass});
  CHECK(next > Width{3000});
  CHECK(second.nodes == first.nodes + second.devices.front().nodes);
}

TEST_CASE("a foreign or false ledger is refused, and left as it is", "[maximize]") {
  Solver solver(on_device());
  const auto scores = fresh_path();
  const auto counts = fresh_path();
  Board board = solver.maximize(small_puzzle(), {.time_limit = Seconds{0}, .ledger = scores}).boards.front();
  REQUIRE(solver.count(small_puzzle(), {.ledger = counts}).complete());
  const std::string before = bytes_in(scores) + bytes_in(counts);
  CHECK(error_of([&] { return solver.count(small_puzzle(), {.ledger = scores}); }) ==
        Mentions{"of a best-score search"});
  CHECK(error_of([&] { return solver.maximize(small_puzzle(), {.ledger = counts}); }) ==
        Mentions{"of an exact search"});
  CHECK(error_of([&] { return solver.maximize(hard_puzzle(), {.ledger = scores}); }) ==
        Mentions{"another puzzle"});
  CHECK(bytes_in(scores) + bytes_in(counts) == before);

  board[{1, 1}] = board[{1, 2}];
  LedgerFile ledger(scores, LedgerFile::Access::append);
  ledger.read([](std::string_view) {});
  ledger.append(detail::encode(std::vector{board}));
  CHECK(error_of([&] { return merge_score_ledgers({scores}); }) == Mentions{"not whole and legal"});
}

}  // namespace test
