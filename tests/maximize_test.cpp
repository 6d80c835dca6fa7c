#include <set>

#include "exact/reference.hpp"
#include "ledger/score_records.hpp"
#include "model/grid.hpp"
#include "model/random.hpp"
#include "solver/tolerant/tolerant_search.hpp"
#include "support.hpp"

namespace test {
namespace {

using detail::LedgerFile;
using detail::StintId;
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

/// Ends after a device has searched, however slow the machine is.
MaximizeResult briefly(Solver& solver, const Puzzle& puzzle, MaximizeOptions options = {}) {
  options.time_limit = Seconds{0.15};
  return solver.maximize(puzzle, options);
}

std::vector<StintId> claims_in(const std::filesystem::path& file) {
  LedgerFile ledger(file, LedgerFile::Access::read);
  std::vector<StintId> claims;
  detail::read_score_records(
      ledger, detail::read_score_header(ledger).value(),
      {[&](StintId id) { claims.push_back(id); }, [](const auto&) {}, [](const Board&) {}});
  return claims;
}

}  // namespace

TEST_CASE("scores are true and hints hold, on any shape of puzzle", "[maximize]") {
  Solver solver(on_device());
  detail::Random random(7);
  for (std::uint64_t round = 0; round < 24; ++round) {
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
    MaximizeOptions options{.seed = Seed{round}};
    if (round % 6 == 5) random.shuffle(options.strategy.order.emplace(detail::all_squares(size)));
    std::vector<Score> heard;
    options.on_improvement = [&](const Board& board, Score score) {
      heard.push_back(Score{matched_joins(puzzle, board)} == score ? score : Score{-1});
    };
    const MaximizeResult result = briefly(solver, puzzle, options);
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
    // With any part of a strategy given, the exact search is not tried.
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
  CHECK(!strategy.quota.value().empty());
  CHECK(parse_strategy(format_strategy(strategy)) == strategy);
  CHECK(solver.derive_strategy(hard_puzzle(), {.time_limit = Seconds{1e6}}).breaks.value().size() <
        solver.derive_strategy(hard_puzzle(), {.time_limit = Seconds{0}}).breaks.value().size());
}

TEST_CASE("the backtracker obeys the breaks and the quota that it is given", "[maximize]") {
  using namespace detail;
  auto devices = open_devices(on_device().devices, Seconds{60});
  const KernelSources sources({});
  const CheckedProblem problem(hard_puzzle(), Goal::best_board);
  const auto deepest_node_with = [&](const Strategy& strategy) {
    const ScorePlan plan(problem, strategy, {});
    TolerantSearch tolerant(devices.front(), sources, {}, plan,
                            {[] {}, [](const auto&, std::uint64_t) {}, [] { return false; }});
    Stint stint(plan.score_tree, {}, "");
    tolerant.run_round({.target_breaks = 20, .better_breaks = 20, .time_left = Seconds{1}}, stint);
    CHECK(tolerant.strategy() == strategy);
    const auto& nodes = stint.record.nodes_by_depth;
    return nodes.rend() -
           std::find_if(nodes.rbegin(), nodes.rend(), [](const Count& count) { return count > 0; });
  };
  Strategy strategy{.order = problem.open};
  strategy.colours.emplace();
  strategy.quota.emplace();
  strategy.breaks.emplace();
  // With no mismatch, the tree of this puzzle dies out long before its 142 squares are filled.
  const auto strict = deepest_node_with(strategy);
  CHECK(strict > 70);
  for (int depth = 90; depth < 142; ++depth) strategy.breaks.value().push_back(Depth{depth});
  CHECK(deepest_node_with(strategy) > strict + 10);

  // Pieces on the rim have fewer than four sides that count, so no board meets this quota.
  std::set<Colour> colours;
  for (const Piece& piece : problem.puzzle.pieces) colours.insert(piece.begin(), piece.end());
  strategy.colours.emplace(std::next(colours.begin()), colours.end());
  strategy.quota = {{Depth{100}, 400}};
  CHECK(deepest_node_with(strategy) == 0);
}

TEST_CASE("a resumed search goes on with its exact phase, and never repeats it", "[maximize]") {
  // Swapping two colours of one piece keeps every colour's count, so only a search shows that there is no
  // solution.
  Puzzle unsolvable = generate({.size = {5, 5}, .frame_colours = 3, .inner_colours = 6}).puzzle;
  std::swap(unsolvable.pieces.back()[0], unsolvable.pieces.back()[1]);
  REQUIRE(truth_of(unsolvable).solutions == 0);
  const auto checkpoints_in = [](const std::filesystem::path& file) {
    LedgerFile ledger(file, LedgerFile::Access::read);
    std::vector<detail::Path> reached;
    const auto on_stint = [&](const detail::StintRecord& stint) {
      if (stint.exact) reached.push_back(stint.exact->next);
    };
    detail::read_score_records(ledger, detail::read_score_header(ledger).value(),
                               {{}, on_stint, [](const Board&) {}});
    return reached;
  };
  Solver solver(on_device());
  const auto file = fresh_path();
  const MaximizeOptions options{.time_limit = Seconds{0.5}, .ledger = file};
  for (int run = 0; run < 2; ++run) CHECK(solver.maximize(unsolvable, options).ending == Ending::time_limit);
  const auto reached = checkpoints_in(file);
  CHECK(std::count(reached.begin(), reached.end(), detail::end_of_tree()) == 1);

  // From a checkpoint just past the last solution, the exact phase ends empty-handed and the other searches
  // run.
  const Puzzle puzzle = generate({.size = {6, 6}, .frame_colours = 3, .inner_colours = 7}).puzzle;
  const detail::Plan plan = detail::make_plan(puzzle, {});
  detail::Path last_solution;
  detail::reference_search(plan.problem, plan.spec, {},
                           [&](const detail::Path& leaf) { last_solution = std::max(last_solution, leaf); });
  detail::Cursor cursor(plan.tree, last_solution);
  cursor.skip();
  const auto kernel_after_resuming = [&](const std::string& its_plan) {
    const auto ledger = fresh_path();
    {
      LedgerFile writer(ledger, LedgerFile::Access::append);
      writer.append(detail::encode_score_header(plan.problem.puzzle));
      writer.append(detail::encode(detail::StintRecord{.exact = {{its_plan, cursor.path()}}}));
    }
    return solver.maximize(puzzle, {.time_limit = Seconds{600}, .ledger = ledger}).devices.at(0).kernel;
  };
  CHECK(kernel_after_resuming(detail::fingerprint(detail::header_of(plan, true, false))) == Mentions{"walk"});
  CHECK_FALSE(kernel_after_resuming("another plan") == Mentions{"walk"});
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

TEST_CASE("a best-score ledger resumes, shards and merges without repeats", "[maximize]") {
  Solver solver(on_device());
  const auto first = fresh_path();
  const auto second = fresh_path();
  bool saved_before_shown = true;
  const auto check_saved = [&](const Board&, Score score) {
    saved_before_shown = saved_before_shown && merge_score_ledgers({first}).score == score;
  };
  const MaximizeOptions options{.shard = {1, 2}, .ledger = first, .on_improvement = check_saved};
  const MaximizeResult begun = briefly(solver, hard_puzzle(), options);
  const MaximizeResult resumed = briefly(solver, hard_puzzle(), options);
  CHECK(saved_before_shown);
  CHECK(resumed.score >= begun.score);
  CHECK(resumed.nodes == begun.nodes + resumed.devices.front().nodes);
  const MaximizeResult other = briefly(solver, hard_puzzle(), {.shard = {2, 2}, .ledger = second});

  auto claims = claims_in(first);
  for (const StintId id : claims_in(second)) claims.push_back(id);
  CHECK(claims.size() >= 5);
  CHECK(std::set(claims.begin(), claims.end()).size() == claims.size());

  const auto copy = fresh_path();
  std::filesystem::copy_file(second, copy);
  const MergedStandings merged = merge_score_ledgers({first, second, copy});
  check_standings(hard_puzzle(), merged);
  CHECK(merged.score == std::max(resumed.score, other.score));
  CHECK(merged.nodes == resumed.nodes + other.nodes);
  CHECK(merged.repeats == claims_in(second).size());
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
