// The C API, through the shared library. The C++ API and the reference search give the right answers.
#include <edgematch/edgematch.h>

#include <cstdlib>
#include <future>
#include <set>
#include <thread>

#include "support.hpp"

namespace test::c_api {
namespace {

template <class Handle>
auto owned(Handle* handle, void (*release)(Handle*)) {
  return std::unique_ptr<Handle, void (*)(Handle*)>(handle, release);
}

using Array = std::vector<std::int16_t>;

int append_board(void* user, const std::int16_t* board, std::size_t length) {
  static_cast<Array*>(user)->insert(static_cast<Array*>(user)->end(), board, board + length);
  return EDGEMATCH_CONTINUE;
}

struct Fixture {
  Fixture() = default;
  Fixture(const Fixture&) = delete;
  Fixture& operator=(const Fixture&) = delete;
  ~Fixture() { edgematch_error_clear(&error); }

  /// The message of the pending error, which must have this code. It clears the error.
  std::string failure(edgematch_code code = EDGEMATCH_ERROR_INPUT) {
    REQUIRE(error != nullptr);
    std::string message = edgematch_error_message(error);
    CHECK(edgematch_error_code(error) == code);
    edgematch_error_clear(&error);
    return message;
  }

  auto options(std::initializer_list<std::pair<const char*, std::string>> settings = {}) {
    auto made = owned(edgematch_options_new(&error), edgematch_options_free);
    for (const auto& [name, value] : settings) edgematch_options_set(made.get(), name, value.c_str(), &error);
    return made;
  }

  auto puzzle(const Puzzle& given) {
    const std::string text = format_puzzle(given);
    return owned(edgematch_puzzle_parse(text.data(), text.size(), nullptr, &error), edgematch_puzzle_free);
  }

  auto load(const std::filesystem::path& file, const edgematch_options* with = nullptr) {
    return owned(edgematch_puzzle_load(reinterpret_cast<const char*>(file.u8string().c_str()), with, &error),
                 edgematch_puzzle_free);
  }

  edgematch_solver* solver() {
    if (!kept_solver) {
      const auto index = static_cast<unsigned>(on_device().devices.indices.front());
      kept_solver.reset(edgematch_solver_new(options({{"device", std::to_string(index)}}).get(), &error));
    }
    return kept_solver.get();
  }

  auto count(const edgematch_puzzle* of, const edgematch_options* with = nullptr) {
    return owned(edgematch_count(solver(), of, with, &error), edgematch_result_free);
  }

  auto complete(const edgematch_puzzle* of, const Array& boards, const edgematch_options* with = nullptr) {
    return owned(edgematch_complete(solver(), of, boards.data(), boards.size(), with, &error),
                 edgematch_completions_free);
  }

  auto verdict(const edgematch_puzzle* of, const std::int16_t* board) {
    return owned(edgematch_verify(of, board, edgematch_puzzle_board_length(of), &error),
                 edgematch_verdict_free);
  }

  edgematch_error* error = nullptr;
  std::unique_ptr<edgematch_solver, void (*)(edgematch_solver*)> kept_solver{nullptr, edgematch_solver_free};
};

std::string text(const char* maybe) { return maybe == nullptr ? "NULL" : maybe; }
Array array_of(const Board& board) { return boards_to_array({&board, 1}); }
Puzzle endless_puzzle() { return generate({.size = {12, 12}}).puzzle; }

TEST_CASE_METHOD(Fixture, "C: a published count", "[.public]") {
  const char* folder = std::getenv("EDGEMATCH_PUZZLES");
  REQUIRE(folder != nullptr);
  const auto result = count(load(std::filesystem::path(folder) / "brendan/set1/pieces_06x06.txt").get());
  CHECK(text(edgematch_result_solutions(result.get())) == "260");
  CHECK(text(edgematch_result_distinct(result.get())) == "65");
}

TEST_CASE_METHOD(Fixture, "C: a bad file is an error, which later calls leave alone", "[host]") {
  const auto file = fresh_path();
  write_text_file(file, "2 2\n0 0 1 1\n0 0 1\n");
  const std::string expected = error_of([&] { return load_puzzle(file); });
  CHECK(load(file) == nullptr);
  CHECK(puzzle(small_puzzle()) == nullptr);
  CHECK(edgematch_options_set(nullptr, "seed", "1", &error) == EDGEMATCH_ERROR_INPUT);
  CHECK(failure() == expected);
  CHECK(puzzle(small_puzzle()) != nullptr);

  CHECK(load(file / u8"é.json") == nullptr);
  CHECK(failure() == Mentions{"é.json"});
  CHECK(edgematch_puzzle_load("no such file", nullptr, nullptr) == nullptr);
}

TEST_CASE_METHOD(Fixture, "C: NULL is refused or harmless", "[host]") {
  CHECK(edgematch_puzzle_load(nullptr, nullptr, &error) == nullptr);
  CHECK(failure() == "path is NULL");
  CHECK(edgematch_count(nullptr, puzzle(small_puzzle()).get(), nullptr, &error) == nullptr);
  CHECK(failure() == "solver is NULL");
  CHECK(edgematch_estimate(nullptr, nullptr, &error) == nullptr);
  CHECK(failure() == "puzzle is NULL");
  CHECK(verdict(puzzle(small_puzzle()).get(), nullptr) == nullptr);
  CHECK(failure() == "board is NULL");
  CHECK(edgematch_result_status(nullptr) == EDGEMATCH_STATUS_NO_RESULT);
  CHECK(edgematch_result_solutions(edgematch_completions_total(nullptr)) == nullptr);
  CHECK(edgematch_error_code(nullptr) == EDGEMATCH_OK);
}

TEST_CASE_METHOD(Fixture, "C: options that are unknown, bad or of no use are refused", "[host]") {
  options({{"time_limit", "1"}});
  CHECK(failure() == "there is no option 'time_limit'");
  options({{"time-limit", "1,5"}});
  CHECK(failure() == "the option 'time-limit': '1,5' is not a number");
  options({{"ledger", ""}});
  CHECK(failure() == Mentions{"empty"});
  options({{"order", "spiral"}});
  CHECK(failure() == Mentions{"rows-up"});
  edgematch_options_set_number(options().get(), "seed", -1, &error);
  CHECK(failure() == Mentions{"'-1' is not a whole number"});
  CHECK(edgematch_options_set_number(options().get(), "samples", 1e6, &error) == EDGEMATCH_OK);
  CHECK(edgematch_estimate(puzzle(small_puzzle()).get(), options({{"ledger", "x"}}).get(), &error) ==
        nullptr);
  CHECK(failure() == "estimate does not take the option 'ledger'");

  const auto plan = fresh_path();
  write_text_file(plan, format_plan(small_puzzle(), {.split_depth = 7}));
  edgematch_estimation* size =
      edgematch_estimate(puzzle(small_puzzle()).get(), options({{"plan", plan.string()}}).get(), &error);
  CHECK(edgematch_estimation_json(size) == Mentions{R"("split_depth":7)"});
  edgematch_estimation_free(size);
}

TEST_CASE_METHOD(Fixture, "C: puzzles are built, and boards read, written and verified", "[host]") {
  const Generated made = generate({.size = {4, 3}, .hints = 2});
  const auto parsed = puzzle(made.puzzle);
  const std::size_t length = edgematch_puzzle_board_length(parsed.get());
  REQUIRE(length == 24);
  CHECK(edgematch_puzzle_width(parsed.get()) == 4);
  CHECK(edgematch_puzzle_height(parsed.get()) == 3);
  CHECK(edgematch_puzzle_piece_count(parsed.get()) == 12);
  const std::uint8_t* colours = edgematch_puzzle_colours(parsed.get());
  const auto built = owned(edgematch_puzzle_new(4, 3, colours, 48, 0, &error), edgematch_puzzle_free);
  const auto hinted =
      owned(edgematch_puzzle_with_hints(built.get(), edgematch_puzzle_hints(parsed.get()), length, &error),
            edgematch_puzzle_free);
  REQUIRE(hinted != nullptr);
  CHECK(board_from_array({4, 3}, {edgematch_puzzle_hints(hinted.get()), length}).as_hints() ==
        made.puzzle.hints);
  CHECK(edgematch_puzzle_new(4, 3, colours, 47, 0, &error) == nullptr);
  CHECK(failure() == Mentions{"47 colours"});
  CHECK(edgematch_puzzle_new(4, 3, colours, 48, 8, &error) == nullptr);
  CHECK(failure() == Mentions{"flags"});

  const Array planted = array_of(made.planted);
  const auto url =
      owned(edgematch_board_format(hinted.get(), planted.data(), length, "url", &error), edgematch_text_free);
  const auto file = fresh_path();
  write_text_file(file, text(url.get()));
  Array board(length);
  CHECK(edgematch_board_load(hinted.get(), file.string().c_str(), board.data(), length, nullptr, &error) ==
        EDGEMATCH_OK);
  CHECK(board == planted);
  CHECK(edgematch_verdict_is_solved(verdict(hinted.get(), board.data()).get()) == 1);
  CHECK(edgematch_verdict_score(verdict(hinted.get(), board.data()).get()) == 17);
  board[0] = board[2];
  CHECK(edgematch_verdict_is_valid(verdict(hinted.get(), board.data()).get()) == 0);
  CHECK(text(edgematch_verdict_json(verdict(hinted.get(), board.data()).get())) == Mentions{"used twice"});
  board[1] = 256;
  CHECK(verdict(hinted.get(), board.data()) == nullptr);
  CHECK(failure() == Mentions{"A1 holds"});
  edgematch_board_load(hinted.get(), file.string().c_str(), board.data(), length - 1, nullptr, &error);
  CHECK(failure() == Mentions{"the array has 23"});
}

TEST_CASE_METHOD(Fixture, "C: an estimate is that of C++, and can be stopped", "[host]") {
  const auto with = options({{"seed", "7"}, {"samples", "2000"}, {"order", "rows-up"}});
  const auto found =
      owned(edgematch_estimate(puzzle(small_puzzle()).get(), with.get(), &error), edgematch_estimation_free);
  const Estimate expected =
      estimate(small_puzzle(), {.plan = {.order = Order::rows_up}, .seed = Seed{7}, .samples = 2000});
  CHECK(text(edgematch_estimation_json(found.get())) == format_json(expected));
  CHECK(edgematch_estimation_nodes(found.get()) == expected.nodes.value);
  CHECK(edgematch_estimation_nodes_error(found.get()) == expected.nodes.error);
  CHECK(edgematch_estimation_solutions(found.get()) == expected.solutions.value);
  CHECK(edgematch_estimation_theory_solutions(found.get()) == expected.theory.solutions);

  edgematch_options_on_progress(
      with.get(), [](void*, const edgematch_progress*) -> int { return EDGEMATCH_STOP; }, nullptr, &error);
  CHECK(edgematch_estimate(puzzle(small_puzzle()).get(), with.get(), &error) == nullptr);
  CHECK(failure(EDGEMATCH_ERROR_STOPPED) == Mentions{"stopped"});
}

TEST_CASE_METHOD(Fixture, "C: counts are exact, and say when they are not whole", "[c_api]") {
  const Truth truth = truth_of(small_puzzle());
  const auto small = puzzle(small_puzzle());
  const auto result = count(small.get());
  CHECK(edgematch_result_status(result.get()) == EDGEMATCH_STATUS_COMPLETE);
  CHECK(edgematch_result_is_whole(result.get()) == 1);
  CHECK(text(edgematch_result_distinct(result.get())) == truth.distinct.value().to_string());
  std::uint64_t solutions = 0;
  edgematch_count_to_uint64(edgematch_result_solutions(result.get()), &solutions, &error);
  CHECK(solutions == truth.solutions);
  CHECK(edgematch_result_is_whole(count(small.get(), options({{"shard", "1/2"}}).get()).get()) == 0);

  Problem corner = small_puzzle();
  corner.region = parse_squares("A1:B2");
  corner.excluded = {PieceNumber{3}, PieceNumber{9}};
  const auto with = options({{"region", "A1:B2"}});
  edgematch_options_set_excluded(with.get(), Array{3, 9}.data(), 2, &error);
  const auto blocks = count(small.get(), with.get());
  CHECK(text(edgematch_result_solutions(blocks.get())) == truth_of(corner).solutions.to_string());
  CHECK(edgematch_result_distinct(blocks.get()) == nullptr);

  count(small.get(), options({{"ledger", (fresh_path() / "missing" / "x").string()}}).get());
  CHECK(failure(EDGEMATCH_ERROR_STORAGE) == Mentions{"missing"});
}

TEST_CASE_METHOD(Fixture, "C: a count beyond 64 bits is not cut short", "[c_api]") {
  const std::vector<std::uint8_t> alike(4 * 25, 1);
  const auto twins = owned(
      edgematch_puzzle_new(5, 5, alike.data(), alike.size(), EDGEMATCH_NO_RIM | EDGEMATCH_NO_TURNS, &error),
      edgematch_puzzle_free);
  const std::string factorial_of_25 = "15511210043330985984000000";
  CHECK(text(edgematch_result_solutions(count(twins.get()).get())) == factorial_of_25);
  std::uint64_t narrow = 5;
  edgematch_count_to_uint64(factorial_of_25.c_str(), &narrow, &error);
  CHECK(failure(EDGEMATCH_ERROR_OVERFLOW) == Mentions{factorial_of_25});
  CHECK(narrow == 5);
}

TEST_CASE_METHOD(Fixture, "C: a board callback goes on, stops or fails", "[c_api]") {
  const auto small = puzzle(small_puzzle());
  struct Listener {
    int answer;
    std::set<Array> boards{};
  };
  const auto solve = [&](Listener& listener) {
    const auto keep = [](void* user, const std::int16_t* board, std::size_t length) {
      static_cast<Listener*>(user)->boards.emplace(board, board + length);
      return static_cast<Listener*>(user)->answer;
    };
    return owned(edgematch_solve(solver(), small.get(), keep, &listener, nullptr, &error),
                 edgematch_result_free);
  };
  Listener failing{-7};
  CHECK(solve(failing) == nullptr);
  CHECK(failure(EDGEMATCH_ERROR_CALLBACK) == Mentions{"-7"});
  CHECK(failing.boards.size() == 1);

  Listener first{EDGEMATCH_STOP};
  CHECK(edgematch_result_status(solve(first).get()) == EDGEMATCH_STATUS_ENOUGH_FOUND);
  CHECK(first.boards.size() == 1);

  Listener all{EDGEMATCH_CONTINUE};
  CHECK(edgematch_result_is_whole(solve(all).get()) == 1);
  CHECK(all.boards.size() == truth_of(small_puzzle()).looks);
  for (const Array& board : all.boards)
    REQUIRE(verify(small_puzzle(), board_from_array({5, 5}, board)).solved);
}

TEST_CASE_METHOD(Fixture, "C: a progress callback stops or fails a search", "[c_api]") {
  const auto endless = puzzle(endless_puzzle());
  const auto with = options({{"progress-interval", "0.01"}});
  int answer = EDGEMATCH_STOP;
  const auto once_it_runs = [](void* user, const edgematch_progress* progress) -> int {
    return text(progress->nodes) == "0" ? EDGEMATCH_CONTINUE : *static_cast<int*>(user);
  };
  edgematch_options_on_progress(with.get(), once_it_runs, &answer, &error);
  const auto result = count(endless.get(), with.get());
  CHECK(edgematch_result_status(result.get()) == EDGEMATCH_STATUS_CANCELLED);
  CHECK(edgematch_result_is_whole(result.get()) == 0);
  answer = 2;
  CHECK(count(endless.get(), with.get()) == nullptr);
  CHECK(failure(EDGEMATCH_ERROR_CALLBACK) == Mentions{"2"});
  CHECK(edgematch_result_status(count(endless.get(), options({{"time-limit", "0.01"}}).get()).get()) ==
        EDGEMATCH_STATUS_TIME_LIMIT);
}

TEST_CASE_METHOD(Fixture, "C: another thread uses a busy solver, and then stops it", "[c_api]") {
  const auto endless = puzzle(endless_puzzle());
  const auto stop = owned(edgematch_stop_new(&error), edgematch_stop_free);
  const auto with = options();
  std::atomic_flag is_running;
  const auto say_so = [](void* user, const edgematch_progress*) -> int {
    static_cast<std::atomic_flag*>(user)->test_and_set();
    return EDGEMATCH_CONTINUE;
  };
  edgematch_options_set_stop(with.get(), stop.get(), &error);
  edgematch_options_on_progress(with.get(), say_so, &is_running, &error);
  auto stopped = std::async(std::launch::async, [&, shared = solver()] {
    return owned(edgematch_count(shared, endless.get(), with.get(), nullptr), edgematch_result_free);
  });
  while (!is_running.test() &&
         stopped.wait_for(std::chrono::milliseconds(10)) == std::future_status::timeout) {
  }
  const auto meanwhile = count(puzzle(small_puzzle()).get());
  edgematch_stop_request(stop.get());
  CHECK(edgematch_result_status(stopped.get().get()) == EDGEMATCH_STATUS_CANCELLED);
  CHECK(text(edgematch_result_solutions(meanwhile.get())) == truth_of(small_puzzle()).solutions.to_string());

  const auto unstarted = complete(endless.get(), Array(2 * 144), with.get());
  CHECK(edgematch_result_status(edgematch_completions_total(unstarted.get())) == EDGEMATCH_STATUS_CANCELLED);
  CHECK(edgematch_completions_solutions(unstarted.get(), 0) == nullptr);
}

TEST_CASE_METHOD(Fixture, "C: a flat array of first rows is completed", "[c_api]") {
  Problem first_row = small_puzzle();
  first_row.region = parse_squares("A1:A5");
  const std::vector<Board> rows = solutions_of(first_row);
  const auto expected = Solver(on_device()).complete(small_puzzle(), rows, {.boards_each = 2});
  const auto small = puzzle(small_puzzle());
  const auto with = options({{"boards-each", "2"}, {"progress-interval", "0"}});
  double share_done = 0;
  const auto note_share = [](void* user, const edgematch_progress* progress) -> int {
    *static_cast<double*>(user) = progress->share_done;
    return EDGEMATCH_CONTINUE;
  };
  edgematch_options_on_progress(with.get(), note_share, &share_done, &error);
  Array flat = boards_to_array(rows);
  const auto found = complete(small.get(), flat, with.get());
  CHECK(share_done == 1);
  CHECK(text(edgematch_result_solutions(edgematch_completions_total(found.get()))) ==
        truth_of(small_puzzle()).solutions.to_string());
  for (const Completion& one : expected) {
    REQUIRE(text(edgematch_completions_solutions(found.get(), one.index)) == one.solutions.to_string());
    REQUIRE(edgematch_completions_board_count(found.get(), one.index) == one.boards.size());
    for (std::size_t kept = 0; kept < one.boards.size(); ++kept) {
      const std::int16_t* board = edgematch_completions_boards(found.get(), one.index) + 50 * kept;
      REQUIRE(edgematch_verdict_is_solved(verdict(small.get(), board).get()) == 1);
      REQUIRE(std::equal(board, board + 10, &flat[50 * one.index]));
    }
  }
  CHECK(edgematch_completions_solutions(found.get(), rows.size()) == nullptr);

  flat.resize(100);
  flat[52] = flat[50];
  CHECK(complete(small.get(), flat, with.get()) == nullptr);
  CHECK(failure() == Mentions{"partial board 1"});
  std::vector<std::size_t> refused;
  const auto note_refusal = [](void* user, std::size_t index, const char*) -> int {
    static_cast<std::vector<std::size_t>*>(user)->push_back(index);
    return EDGEMATCH_CONTINUE;
  };
  edgematch_options_on_refusal(with.get(), note_refusal, &refused, &error);
  const auto partly = complete(small.get(), flat, with.get());
  CHECK(refused == std::vector<std::size_t>{1});
  CHECK(text(edgematch_completions_solutions(partly.get(), 0)) == expected[0].solutions.to_string());
  CHECK(edgematch_completions_solutions(partly.get(), 1) == nullptr);
  flat.pop_back();
  CHECK(complete(small.get(), flat) == nullptr);
  CHECK(failure() == Mentions{"99 numbers"});
}

TEST_CASE_METHOD(Fixture, "C: maximize tells of each better board, and refills a region", "[c_api]") {
  const Generated made = generate({.size = {5, 5}});
  const auto easy = puzzle(made.puzzle);
  int last_score = 0;
  const auto note_score = [](void* user, const std::int16_t*, std::size_t, int score) -> int {
    *static_cast<int*>(user) = score;
    return EDGEMATCH_CONTINUE;
  };
  const auto best = owned(edgematch_maximize(solver(), easy.get(), note_score, &last_score, nullptr, &error),
                          edgematch_best_free);
  CHECK(edgematch_best_score(best.get()) == 40);
  CHECK(edgematch_best_placed(best.get()) == 25);
  CHECK(last_score == 40);
  CHECK(edgematch_verdict_is_solved(verdict(easy.get(), edgematch_best_board(best.get())).get()) == 1);

  Board spoilt = made.planted;
  std::swap(spoilt[{1, 1}], spoilt[{1, 2}]);
  const auto with = options({{"region", "B2:B3"}});
  edgematch_options_set_from(with.get(), array_of(spoilt).data(), 50, &error);
  const auto mended = owned(edgematch_maximize(solver(), easy.get(), nullptr, nullptr, with.get(), &error),
                            edgematch_best_free);
  REQUIRE(edgematch_best_is_optimal(mended.get()) == 1);
  CHECK(board_from_array({5, 5}, {edgematch_best_board(mended.get()), 50}) == made.planted);
}

TEST_CASE_METHOD(Fixture, "C: puzzles are generated, given rules, sampled and ranked", "[c_api]") {
  Array board(50);
  const auto settings = options({{"seed", "1"}, {"frame-colours", "2"}, {"inner-colours", "4"}});
  const auto made = owned(edgematch_generate(5, 5, board.data(), board.size(), settings.get(), &error),
                          edgematch_puzzle_free);
  CHECK(owned(edgematch_puzzle_format(made.get(), "json", &error), edgematch_text_free).get() ==
        format_puzzle(small_puzzle()));
  CHECK(edgematch_verdict_is_solved(verdict(made.get(), board.data()).get()) == 1);
  const auto unique =
      owned(edgematch_generate_unique(solver(), 4, 4, nullptr, 0, nullptr, &error), edgematch_puzzle_free);
  CHECK(edgematch_result_distinct(count(unique.get()).get()) == std::string("1"));

  Puzzle ruled = small_puzzle();
  ruled.rules = {parse_rule("forbid A1=1-2")};
  const auto handle =
      owned(edgematch_puzzle_with_rule(made.get(), "forbid A1=1-2", &error), edgematch_puzzle_free);
  Array drawn;
  const auto sampled =
      owned(edgematch_sample(solver(), handle.get(), 7, append_board, &drawn, nullptr, &error),
            edgematch_result_free);
  CHECK(edgematch_result_solutions(sampled.get()) == truth_of(ruled).solutions.to_string());
  Array due;
  Solver(on_device()).sample(ruled, SampleSize{7}, [&](const Board& own) {
    return append_to_array(own, due), Next::more;
  });
  CHECK(drawn == due);

  const auto ranking =
      owned(edgematch_rank(made.get(), options({{"keep", "3"}}).get(), &error), edgematch_ranking_free);
  const std::vector<RankedUnit> units = rank_units(small_puzzle(), {.keep = 3});
  REQUIRE(edgematch_ranking_count(ranking.get()) == 3);
  CHECK(UnitNumber{edgematch_ranking_units(ranking.get())[2]} == units[2].unit);
  CHECK(board_from_array({5, 5}, {edgematch_ranking_boards(ranking.get()) + 100, 50}) == units[2].board);
  CHECK(edgematch_ranking_solutions(ranking.get())[1] == units[1].solutions);
  CHECK(edgematch_ranking_nodes(ranking.get())[1] == units[1].nodes);
  CHECK(edgematch_ranking_json(ranking.get()) == format_json(units));
  CHECK(error == nullptr);
}

TEST_CASE_METHOD(Fixture, "C: ledgers are merged", "[c_api]") {
  const auto handle = puzzle(small_puzzle());
  const std::array files{fresh_path().string(), fresh_path().string(), fresh_path().string()};
  const std::array paths{files[0].c_str(), files[1].c_str(), files[2].c_str()};
  const auto merge = [&](std::size_t first, std::size_t ledgers, Array& boards) {
    return owned(edgematch_merge(&paths[first], ledgers, append_board, &boards, nullptr, &error),
                 edgematch_merged_free);
  };
  count(handle.get(), options({{"ledger", files[0]}, {"shard", "1/2"}}).get());
  count(handle.get(), options({{"ledger", files[1]}, {"shard", "2/2"}}).get());
  Array boards;
  CHECK(edgematch_merged_is_whole(merge(0, 1, boards).get()) == 0);
  const auto both = merge(0, 2, boards);
  CHECK(edgematch_merged_is_whole(both.get()) == 1);
  CHECK(edgematch_merged_solutions(both.get()) == truth_of(small_puzzle()).solutions.to_string());
  CHECK(edgematch_merged_distinct(both.get()) == std::to_string(truth_of(small_puzzle()).looks));
  CHECK(edgematch_merged_json(both.get()) == Mentions{edgematch_merged_nodes(both.get())});
  CHECK(edgematch_puzzle_width(edgematch_merged_puzzle(both.get())) == 5);

  edgematch_best_free(edgematch_maximize(solver(), handle.get(), nullptr, nullptr,
                                         options({{"ledger", files[2]}}).get(), &error));
  boards.clear();
  const auto best = merge(2, 1, boards);
  CHECK((edgematch_merged_score(best.get()) == 40 && edgematch_merged_solutions(best.get()) == nullptr));
  CHECK(edgematch_verdict_is_solved(verdict(handle.get(), boards.data()).get()) == 1);
  CHECK(merge(1, 2, boards) == nullptr);
  CHECK(failure() == Mentions{"ledger"});
}

TEST_CASE_METHOD(Fixture, "C: a guided search takes weights and starts, and keeps boards", "[c_api]") {
  const auto handle = puzzle(small_puzzle());
  std::vector<double> weights(edgematch_puzzle_weights_length(handle.get()));
  edgematch_result_weights(count(handle.get(), options({{"tally", "1"}}).get()).get(), handle.get(),
                           weights.data(), weights.size(), &error);
  MaximizeOptions same{.width = Width{50},
                       .guidance = {weights_from_tally(small_puzzle(), true_tally(small_puzzle()))},
                       .keep = 36};
  CHECK(weights == same.guidance.weights.nats);
  const auto file = fresh_path();
  write_text_file(file, format_weights(same.guidance.weights));
  std::ranges::fill(weights, 0);
  edgematch_weights_load(handle.get(), file.string().c_str(), weights.data(), weights.size(), &error);

  Array starts;
  edgematch_result_free(edgematch_find_starts(solver(), handle.get(), append_board, &starts,
                                              options({{"depth", "6"}, {"count", "4"}}).get(), &error));
  REQUIRE(starts.size() == 200);
  for (std::size_t first = 0; first < 200; first += 50)
    same.guidance.starts.push_back(board_from_array({5, 5}, {&starts[first], 50}));
  const auto settings = options({{"width", "50"}, {"keep-boards", "36"}});
  edgematch_options_set_weights(settings.get(), weights.data(), weights.size(), &error);
  edgematch_options_set_starts(settings.get(), starts.data(), starts.size(), &error);
  Array kept;
  edgematch_options_on_kept(
      settings.get(),
      [](void* user, const int16_t* board, size_t length, int) { return append_board(user, board, length); },
      &kept, &error);
  edgematch_best_free(edgematch_maximize(solver(), handle.get(), nullptr, nullptr, settings.get(), &error));
  Array due;
  same.on_kept = [&](const Board& board, Score) { append_to_array(board, due); };
  CHECK(Solver(on_device()).maximize(small_puzzle(), same).kept > 0);
  CHECK(kept == due);
  CHECK(edgematch_rank(handle.get(), settings.get(), &error) == nullptr);
  CHECK(failure() == Mentions{"does not take"});
}

}  // namespace
}  // namespace test::c_api
