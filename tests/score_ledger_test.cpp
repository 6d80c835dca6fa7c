// A best-score search that is stopped, resumed, sharded and merged.
#include "best_boards.hpp"
#include "ledger/score_records.hpp"

namespace test {

TEST_CASE("a width and a seed give the same boards, however the work is shared or interrupted",
          "[maximize]") {
  Solver solver(on_device());
  const MaximizeOptions whole_pass{.seed = Seed{2}, .width = Width{8000}};
  const MaximizeResult whole = solver.maximize(hard_puzzle(), whole_pass);
  CHECK(whole.ending == MaximizeResult::Ending::width);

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
  detail::LedgerFile ledger(scores, detail::LedgerFile::Access::append);
  ledger.read([](std::string_view) {});
  ledger.append(detail::encode(std::vector{board}));
  CHECK(error_of([&] { return merge_score_ledgers({scores}); }) == Mentions{"not whole and legal"});
}

}  // namespace test
