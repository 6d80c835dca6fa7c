#include <unistd.h>

#include <set>

#include "exact/jobs/stored_tunings.hpp"
#include "exact/reference.hpp"
#include "ledger/records.hpp"
#include "support.hpp"

namespace test {
namespace {

using detail::LedgerFile;
const PlanOptions plan{.order = Order::rows, .split_depth = 4};

std::filesystem::path ledger_of(Solver& solver, Shard shard, const UnitList& units = {}) {
  auto file = fresh_path();
  REQUIRE(solver.count(small_puzzle(), {.plan = plan, .units = units, .shard = shard, .ledger = file})
              .complete());
  return file;
}

/// A copy with valid checksums, as a faulty device would have left it.
std::filesystem::path rewritten(const std::filesystem::path& file,
                                const std::function<void(detail::WorkRecord&)>& change) {
  LedgerFile in(file, LedgerFile::Access::read);
  auto copy = fresh_path();
  LedgerFile out(copy, LedgerFile::Access::append);
  out.append(detail::encode(*detail::read_header(in)));
  detail::read_records(in, detail::make_plan(small_puzzle(), plan).tree,
                       {.on_work = [&](detail::WorkRecord& work) {
                         change(work);
                         out.append(detail::encode(work));
                       }});
  return copy;
}

/// A copy of a fixture with one change, and valid checksums.
std::filesystem::path edited(const std::string& fixture, const std::string& from, const std::string& to) {
  LedgerFile in(EDGEMATCH_SOURCE_DIR "/tests/fixtures/" + fixture, LedgerFile::Access::read);
  auto copy = fresh_path();
  LedgerFile out(copy, LedgerFile::Access::append);
  in.read([&](std::string_view text) {
    std::string record(text);
    if (const auto at = record.find(from); at != std::string::npos) record.replace(at, from.size(), to);
    out.append(record);
  });
  return copy;
}

std::string last_record_of(const std::filesystem::path& file) {
  std::string last;
  LedgerFile(file, LedgerFile::Access::read).read([&](std::string_view record) { last = record; });
  return last;
}

}  // namespace

TEST_CASE("a search resumes inside a unit, with any kernel and devices", "[ledger]") {
  using namespace detail;
  const PlanOptions one_unit{.order = Order::rows, .split_depth = 1};
  const Plan made = make_plan(small_puzzle(), one_unit);
  const Result whole = Solver(on_device()).count(small_puzzle(), {.plan = one_unit});
  std::vector<Path> leaves;
  reference_search(made.problem, made.spec, {}, [&](const Path& leaf) { leaves.push_back(leaf); });
  std::sort(leaves.begin(), leaves.end());

  // The ledger has the middle of the unit, between two nodes at different depths.
  Slice middle{.part = {leaves.at(leaves.size() / 3), leaves.at(leaves.size() * 2 / 3)}};
  middle.part.begin.resize(7);
  middle.part.end.resize(19);
  std::vector<FoundBoard> boards;
  for (Cursor cursor(made.tree, middle.part.begin); cursor.path() < middle.part.end; cursor.step()) {
    middle.totals.nodes += 1;
    if (cursor.depth() == made.tree.depth()) boards.push_back({0, cursor.path()});
  }
  REQUIRE(!boards.empty());
  middle.totals.solutions = made.symmetries.uniform_weight() * boards.size();

  for (const auto& [kernel, devices] : {std::pair{Kernel::batch, 1}, {Kernel::mask, 2}, {Kernel::walk, 3}}) {
    const auto file = fresh_path();
    {
      LedgerFile ledger(file, LedgerFile::Access::append);
      for (const std::string& record : {encode(Header{made.problem, made.spec, made.split_depth, true}),
                                        encode(boards), encode(WorkRecord{.slices = {middle}})})
        ledger.append(record);
    }
    std::multiset<std::string> shown;
    const auto keep = [&](const Board& board) {
      return shown.insert(look_of(small_puzzle(), board)), Next::more;
    };
    const Result result = Solver(on_device({.kernel = kernel}, devices))
                              .solve(small_puzzle(), keep, {.plan = one_unit, .ledger = file});
    Count searched;
    for (const DeviceStatistics& device : result.devices) searched += device.nodes;
    CHECK(searched + middle.totals.nodes == whole.nodes);
    CHECK(result.nodes == whole.nodes);
    CHECK(result.solutions == whole.solutions);
    CHECK(shown.size() == leaves.size());
    CHECK(std::set(shown.begin(), shown.end()).size() == leaves.size());
    CHECK(merge_ledgers({file}).whole);
  }
}

TEST_CASE("a run ends its ledger with a pause, however it ends", "[ledger]") {
  // So many blocks that no device finishes its first chunk.
  Problem blocks = generate({.size = {16, 16}}).puzzle;
  blocks.region = parse_squares("E5:G7");
  Solver solver(on_device());
  const auto stopped = fresh_path();
  CHECK_FALSE(solver.solve(blocks, [](const Board&) { return Next::stop; }, {.ledger = stopped}).complete());
  CHECK(bytes_in(stopped).find(R"("work")") == std::string::npos);
  CHECK(last_record_of(stopped) == R"({"type":"pause"})");

  const auto failed = fresh_path();
  CHECK_THROWS(solver.solve(small_puzzle(), [](const Board&) -> Next { throw std::logic_error("mine"); },
                            {.ledger = failed}));
  CHECK(last_record_of(failed) == R"({"type":"pause"})");
}

TEST_CASE("runs cut short by a time limit add up, with any kernel and devices", "[ledger]") {
  const Puzzle puzzle = generate({.size = {6, 6}, .seed = Seed{1}}).puzzle;
  SearchOptions options{.plan = {.order = Order::rows, .split_depth = 1}};
  const Result whole = Solver(on_device()).count(puzzle, options);
  options.ledger = fresh_path();
  std::set<std::string> shown_before;
  const std::array<SolverOptions, 3> device_sets{on_device({.kernel = Kernel::batch}),
                                                 on_device({.kernel = Kernel::mask, .group_size = 32}, 2),
                                                 on_device({.kernel = Kernel::walk}, 3)};
  for (std::size_t run = 0;; ++run) {
    std::multiset<std::string> shown;
    const auto keep = [&](const Board& board) { return shown.insert(look_of(puzzle, board)), Next::more; };
    options.time_limit = Seconds{0.02 * static_cast<double>(1 + run)};
    const Result result = Solver(device_sets.at(run % 3)).solve(puzzle, keep, options);
    REQUIRE(std::includes(shown.begin(), shown.end(), shown_before.begin(), shown_before.end()));
    shown_before.insert(shown.begin(), shown.end());
    REQUIRE(shown.size() == shown_before.size());
    if (!result.complete()) continue;
    CHECK(result.nodes == whole.nodes);
    CHECK(result.solutions == whole.solutions);
    CHECK(whole.distinct == Count(shown.size()));
    break;
  }
  const Merged merged = merge_ledgers({options.ledger});
  CHECK(merged.complete());
  CHECK(merged.nodes == whole.nodes);
  CHECK(merged.boards.size() == shown_before.size());
}

TEST_CASE("a torn tail is dropped and redone, wherever it is torn", "[ledger]") {
  Solver solver(on_device());
  const Result whole = solver.count(small_puzzle(), {.plan = plan});
  const auto file = ledger_of(solver, {});
  const std::string good = bytes_in(file);
  for (std::size_t length = 0; length < good.size(); length += 1 + length / 8) {
    write_text_file(file, good.substr(0, length));
    CHECK(solver.count(small_puzzle(), {.plan = plan, .ledger = file}).nodes == whole.nodes);
    const Merged merged = merge_ledgers({file});
    CHECK(merged.complete());
    CHECK(merged.solutions == whole.solutions);
  }
}

TEST_CASE("a ledger that cannot be trusted is refused and left as it was", "[ledger]") {
  Solver solver(on_device());
  const auto file = ledger_of(solver, {});
  const std::string good = bytes_in(file);
  const auto refusal = [&](const std::string& contents, const Problem& problem, const PlanOptions& options) {
    write_text_file(file, contents);
    std::string reason = error_of([&] { return solver.count(problem, {.plan = options, .ledger = file}); });
    CHECK(bytes_in(file) == contents);
    return reason;
  };
  const std::size_t last_line = good.rfind('\n', good.size() - 2);
  for (std::size_t at = good.find('\n') + 1; at < last_line; at += 97) {
    std::string damaged = good;
    damaged[at] ^= 1;
    CHECK(refusal(damaged, small_puzzle(), plan) == Mentions{"is damaged"});
  }
  CHECK(refusal(good + good, small_puzzle(), plan) == Mentions{"is damaged"});
  CHECK(refusal("my notes\n", small_puzzle(), plan) == Mentions{"not an edgematch ledger"});
  CHECK(refusal("edgematch-ledger 5\n", small_puzzle(), plan) == Mentions{"later release"});
  CHECK(refusal(good + "torn", planted({5, 5}, 9, 3, 4).puzzle, plan) == Mentions{"another puzzle"});
  CHECK(refusal(good, small_puzzle(), {.order = Order::rows_up}) == Mentions{"another order"});
  CHECK(refusal(good, small_puzzle(), {.order = Order::rows, .split_depth = 5}) == Mentions{"split depth 4"});
  const LedgerFile writer(file, LedgerFile::Access::append);
  CHECK(error_of([&] { return solver.count(small_puzzle(), {.plan = plan, .ledger = file}); }) ==
        Mentions{"another search is writing"});
}

TEST_CASE("merge confirms, finds conflicts and lists gaps", "[ledger]") {
  Solver solver(on_device());
  const Result whole = solver.count(small_puzzle(), {.plan = plan});
  const auto first = ledger_of(solver, {1, 3});
  const auto third = ledger_of(solver, {3, 3});
  const Merged gaps = merge_ledgers({first, third, first});
  CHECK_FALSE(gaps.complete());
  CHECK(gaps.confirmations == 0);
  REQUIRE(gaps.missing.size() == 1);
  CHECK(gaps.missing[0].first == UnitNumber{1});
  CHECK(gaps.missing[0].step == 3);

  const auto rest = ledger_of(solver, {}, parse_units(to_string(gaps.missing)));
  const Merged all = merge_ledgers({first, rest, third, ledger_of(solver, {}, parse_units("0-4"))});
  CHECK(all.complete());
  CHECK(all.confirmations == 5);
  CHECK(all.nodes == whole.nodes);
  CHECK(all.solutions == whole.solutions);
  CHECK(all.distinct == whole.distinct);
  CHECK(all.distinct == Count(all.boards.size()));

  const auto wrong = rewritten(ledger_of(solver, {}, parse_units("7")),
                               [](detail::WorkRecord& work) { work.slices[0].totals.nodes += 1; });
  const Merged conflict = merge_ledgers({first, rest, third, wrong});
  CHECK_FALSE(conflict.complete());
  REQUIRE(conflict.conflicts.size() == 1);
  CHECK(conflict.conflicts[0].unit == UnitNumber{7});
  CHECK(to_string(conflict.missing) == "7");
}

TEST_CASE("merge judges against the units that are wanted", "[ledger]") {
  Solver solver(on_device());
  const UnitList wanted = parse_units("3-12,40-60/10");
  const auto some = ledger_of(solver, {}, parse_units("0-7,50"));
  const Merged part = merge_ledgers({some}, {wanted});
  CHECK(to_string(part.missing) == "8-12,40,60");
  CHECK(part.done == 6.0 / 13);

  const auto rest = ledger_of(solver, {}, part.missing);
  const Merged all = merge_ledgers({some, rest}, {wanted});
  CHECK(all.complete());
  CHECK(all.done == 1);
  CHECK_FALSE(all.whole);
  CHECK(all.nodes == solver.count(small_puzzle(), {.plan = plan, .units = wanted}).nodes);
  CHECK(merge_ledgers({some}).done == 9.0 / static_cast<double>(all.units.value()));
  CHECK(merge_ledgers({ledger_of(solver, {})}, {parse_units("0-")}).whole);
  CHECK(error_of([&] { return merge_ledgers({some}, {parse_units("9999999")}); }) ==
        Mentions{"there is no unit"});
}

TEST_CASE("merge judges wanted units where there are too many to count", "[ledger]") {
  Problem problem = generate({.size = {16, 16}}).puzzle;
  problem.region = parse_squares("A1:A16");
  const auto file = fresh_path();
  REQUIRE(Solver(on_device())
              .count(problem, {.plan = {.order = Order::rows, .split_depth = 14},
                               .units = parse_units("5-9"),
                               .ledger = file})
              .complete());
  const Merged exactly = merge_ledgers({file}, {parse_units("5-9")});
  CHECK_FALSE(exactly.units);
  CHECK(exactly.complete());
  CHECK_FALSE(exactly.whole);
  const Merged more = merge_ledgers({file}, {parse_units("3-17/2")});
  CHECK(to_string(more.missing) == "3,11-17/2");
  CHECK(more.done == 3.0 / 8);
  CHECK(to_string(merge_ledgers({file}).missing) == "0-4,10-");
}

TEST_CASE("a ledger never takes the descriptor of a closed standard stream", "[host]") {
  const int saved = ::dup(STDERR_FILENO);
  ::close(STDERR_FILENO);
  const auto file = fresh_path();
  LedgerFile ledger(file, LedgerFile::Access::append);
  ledger.append("a record");
  const auto written = ::write(STDERR_FILENO, "a message", 9);
  ::dup2(saved, STDERR_FILENO);
  ::close(saved);
  CHECK(written == -1);
  CHECK(last_record_of(file) == "a record");
}

TEST_CASE("recorded counts add up past 2^64", "[ledger]") {
  Solver solver(on_device());
  const auto huge = rewritten(ledger_of(solver, {}, parse_units("0-1")), [](detail::WorkRecord& work) {
    for (detail::Slice& slice : work.slices) slice.totals.nodes = slice.part.begin.empty() ? UINT64_MAX : 0;
  });
  CHECK(merge_ledgers({huge}).nodes == Count(UINT64_MAX) * 2);
  CHECK(solver.count(small_puzzle(), {.plan = plan, .units = parse_units("0-1"), .ledger = huge}).nodes ==
        Count(UINT64_MAX) * 2);
}

TEST_CASE("a stored number that does not fit is refused, not wrapped or cut", "[host]") {
  using Edits = std::vector<std::pair<std::string, std::string>>;
  const Mentions cause{"is not a whole number from 0 to"};
  for (const auto& edit : Edits{{"[[0,[2,", "[[0,[65538,"},
                                {"[[0,[2,", "[[0,[2.5,"},
                                {"[[0,[2,", "[[-1,[2,"},
                                {R"([2,"84")", R"([2.5,"84")"}}) {
    INFO(edit.second);
    const auto file = edited("version-1.ledger", edit.first, edit.second);
    CHECK(error_of([&] { return merge_ledgers({file}); }) == cause);
  }
  for (const auto& edit : Edits{{"[[0,0,1,2]", "[[0,0,257,2]"},
                                {"[[15,84,", "[[65551,84,"},
                                {"[[15,84,", "[[2.9e81,84,"},
                                {"[[78,", "[[4294967374,"},
                                {R"("seed":0,"stint":0)", R"("seed":-1,"stint":0)"},
                                {R"("seed":0,"stint":0)", R"("seed":0,"stint":1e30)"}}) {
    INFO(edit.second);
    const auto file = edited("version-1.score-ledger", edit.first, edit.second);
    CHECK(error_of([&] { return merge_score_ledgers({file}); }) == cause);
  }
  for (const std::string number :
       {R"("group_size": 4294967328)", R"("stretch": 7.5)", R"("local_memory_bytes": -1)"}) {
    INFO(number);
    const auto file = fresh_path();
    write_text_file(file, R"({"version": 1, "tunings": [{"device": "d", "family": "f", "problems": "p", )"
                          R"("kernel": "walk", )" +
                              number + "}]}");
    CHECK(error_of([&] { return detail::read_tunings(file); }) == cause);
  }
}

TEST_CASE("a version 1 ledger opens, and its plan is kept", "[ledger]") {
  const auto file = fresh_path();
  std::filesystem::copy_file(EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-1.ledger", file);
  const Merged half = merge_ledgers({file});
  CHECK_FALSE(half.complete());
  CHECK(half.nodes > 0);
  CHECK(Solver(on_device()).count(half.puzzle, {.ledger = file}).solutions ==
        truth_of(half.puzzle).solutions);
  CHECK(merge_ledgers({file}).complete());
}

TEST_CASE("a ledger resumes with the pruning that it holds", "[ledger]") {
  struct Fixture {
    const char* name;
    Pruning other;
    /// Of units 0 to 5, of which the ledger has the first three.
    std::uint64_t nodes;
  };
  Solver solver(on_device());
  const Puzzle puzzle = load_puzzle(EDGEMATCH_SOURCE_DIR "/data/7x7.json");
  for (const Fixture& fixture : {Fixture{"version-1-unpruned.ledger", Pruning::look_ahead, 8'643'608},
                                 {"version-2.ledger", Pruning::none, 1'939'567}}) {
    INFO(fixture.name);
    const auto file = fresh_path();
    std::filesystem::copy_file(std::string(EDGEMATCH_SOURCE_DIR "/tests/fixtures/") + fixture.name, file);
    const Result result = solver.count(puzzle, {.units = parse_units("0-5"), .ledger = file});
    CHECK(result.nodes == fixture.nodes);
    CHECK(result.devices[0].nodes < fixture.nodes);
    CHECK(merge_ledgers({file}, {parse_units("0-5")}).nodes == fixture.nodes);
    CHECK(error_of([&] {
            return solver.count(puzzle, {.plan = {.pruning = fixture.other}, .ledger = file});
          }) == Mentions{"another plan, with --pruning"});
  }
}

TEST_CASE("shards merge with a ledger of any version whose plan they take", "[ledger]") {
  Solver solver(on_device());
  const Puzzle puzzle = load_puzzle(EDGEMATCH_SOURCE_DIR "/data/7x7.json");
  const auto unit_3 = [&](const PlanOptions& its_plan) {
    auto file = fresh_path();
    REQUIRE(solver.count(puzzle, {.plan = its_plan, .units = parse_units("3"), .ledger = file}).complete());
    CHECK(bytes_in(file).starts_with("edgematch-ledger 4\n"));
    return file;
  };
  const std::filesystem::path plain = EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-1-unpruned.ledger";
  const std::filesystem::path pruned = EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-2.ledger";
  for (const auto& released : {plain, pruned})
    CHECK(merge_ledgers({released, unit_3({.from_ledger = released})}, {parse_units("0-3")}).complete());
  CHECK(merge_ledgers({plain, unit_3({.pruning = Pruning::none})}, {parse_units("0-3")}).complete());
  CHECK(error_of([&] { return merge_ledgers({plain, unit_3({})}); }) == Mentions{"--pruning look-ahead"});
}

TEST_CASE("a stored plan replaces the planner's, and must agree with what else is asked", "[ledger]") {
  Solver solver(on_device());
  const PlanOptions odd{.order = Order::rows_up, .symmetry = Symmetry::none, .split_depth = 3};
  const auto file = fresh_path();
  write_text_file(file, format_plan(small_puzzle(), odd, 1'000'000));
  const PlanOptions stored{.from_ledger = file};
  const UnitList units = parse_units("2-9");
  const Count nodes = solver.count(small_puzzle(), {.plan = odd, .units = units}).nodes;
  CHECK(solver.count(small_puzzle(), {.plan = stored, .units = units}).nodes == nodes);
  CHECK(estimate(small_puzzle(), {.plan = stored}).plan.order ==
        estimate(small_puzzle(), {.plan = odd}).plan.order);
  CHECK(rank_units(small_puzzle(), {.plan = stored}).front().board ==
        rank_units(small_puzzle(), {.plan = odd}).front().board);
  CHECK(format_plan(small_puzzle(), stored, 1'000'000) == bytes_in(file));
  CHECK(solver.choose_search(small_puzzle(), {.plan = stored, .search = Search::automatic}) == Search::exact);

  const auto refusal_of = [&](const Problem& problem, PlanOptions asked,
                              const std::filesystem::path& ledger = {}) {
    if (asked.from_ledger.empty()) asked.from_ledger = file;
    return error_of([&] { return solver.count(problem, {.plan = asked, .ledger = ledger}); });
  };
  CHECK(refusal_of(small_puzzle(), odd) == "nothing was thrown");
  CHECK(refusal_of(small_puzzle(), {.order = Order::rows}) == Mentions{"another order"});
  CHECK(refusal_of(small_puzzle(), {.split_depth = 4}) == Mentions{"split depth 3"});
  CHECK(refusal_of(small_puzzle(), {.pruning = Pruning::look_ahead}) == Mentions{"--pruning none"});
  CHECK(refusal_of(planted({5, 5}, 99, 3, 4).puzzle, {}) == Mentions{"another puzzle"});
  CHECK(refusal_of(small_puzzle(), {.from_ledger = fresh_path()}) == Mentions{"no such ledger"});
  CHECK(refusal_of(small_puzzle(),
                   {.from_ledger = EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-1.hunt-ledger"}) ==
        Mentions{"of a guided search"});
  // A ledger never overrules the plan that is asked for.
  const auto other = fresh_path();
  REQUIRE(solver.count(small_puzzle(), {.plan = {.symmetry = Symmetry::none}, .ledger = other}).whole);
  CHECK(refusal_of(small_puzzle(), {}, other) == Mentions{"another plan"});
  CHECK(error_of([&] { return estimate_hunt(small_puzzle(), {stored}); }) == Mentions{"plan of a ledger"});
  CHECK(error_of([&] { return solver.complete(small_puzzle(), {}, {stored}); }) == Mentions{"a ledger's"});
}

TEST_CASE("a version 1 tuning file opens", "[ledger]") {
  const detail::DevicePool pool(
      on_device(), detail::read_tunings(EDGEMATCH_SOURCE_DIR "/tests/fixtures/version-1.tuning.json"));
  const DeviceInfo device{.kind = DeviceKind::gpu, .name = "NVIDIA H200", .vendor = "NVIDIA Corporation"};
  CHECK(detail::tunings_for(pool, device, detail::make_plan(small_puzzle(), plan).tree).front() ==
        Tuning{.kernel = Kernel::mask, .window = 12, .stretch = 64});
}

}  // namespace test
