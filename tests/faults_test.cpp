// Faulty drivers and disks.
#include <malloc.h>

#include <set>

#include "exact/kernel_table.hpp"
#include "exact/reference.hpp"
#include "exact/task_pool.hpp"
#include "faulty_driver.hpp"
#include "plan/plan.hpp"
#include "support.hpp"

namespace test {

static const SearchOptions by_rows{.plan = {.order = Order::rows}};

TEST_CASE("an error in any OpenCL call is an error, never a wrong count", "[faults]") {
  const Puzzle puzzle = generate({.size = {3, 3}}).puzzle;
  const SolverOptions options = on_device();
  faults = {};
  const Result whole = Solver(options).count(puzzle, by_rows);
  int errors = 0;
  for (long call = 1, calls = faults.calls; call <= calls; ++call) {
    // A search tries again after the first of these codes.
    faults = {.failing_call = call, .refusal = call % 3 == 0 ? CL_OUT_OF_RESOURCES : CL_INVALID_OPERATION};
    try {
      const Result result = Solver(options).count(puzzle, by_rows);
      REQUIRE(result.complete());
      REQUIRE(result.nodes == whole.nodes);
    } catch (const Error&) {
      ++errors;
    }
  }
  CHECK(errors > 60);
}

/// Cuts the loops of each launch in turn, until `search` has no more launches.
static void check_each_launch(const std::function<void()>& search) {
  long launch = 1;
  for (;; ++launch) {
    faults = {.cut_launch = launch};
    const std::string error = error_of<DeviceError>(search);
    if (faults.launches < launch) break;
    REQUIRE(error == Mentions{"cut a kernel's loops short"});
  }
  CHECK(launch > 10);
}

TEST_CASE("loops cut short in any launch of any kernel are an error", "[faults]") {
  using namespace detail;
  faults = {};
  const Puzzle puzzle = generate({.size = {4, 4}}).puzzle;
  for (const Kernel kernel : all_kernels()) {
    // With more local memory than the driver reports, a failed self-test would be tried again with less.
    Solver solver(on_device({.kernel = kernel, .step_budget = 8, .local_memory_bytes = 32768}));
    check_each_launch([&] { static_cast<void>(solver.count(puzzle, by_rows)); });
  }
  Solver solver(on_device({.stretch = 8, .step_budget = 500, .local_memory_bytes = 32768}));
  check_each_launch([&] {
    solver.solve(puzzle, [](const Board&) { return Next::more; },
                 {.search = Search::guided, .width = Width{1000}});
  });
}

TEST_CASE("a faulty device is dropped, and the others finish its work", "[faults]") {
  faults = {};
  SolverOptions one = on_device({.step_budget = 2000});
  SolverOptions two = on_device({.step_budget = 2000}, 2);

  const Result whole = Solver(one).solve(
      small_puzzle(), [](const Board&) { return Next::more; }, by_rows);
  const long reads = faults.reads;
  // Set only now, since pocl compiles during a kernel's first launch.
  one.hang_limit = two.hang_limit = Seconds{3};
  for (const auto kind : {Faults::zeroed, Faults::stale, Faults::dead, Faults::hung}) {
    for (const long from_read :
         kind == Faults::hung ? std::vector{reads / 4} : std::vector{1L, reads / 4, reads / 3}) {
      INFO("fault " << kind << " from read " << from_read);
      std::multiset<std::string> boards;
      const auto keep = [&](const Board& board) {
        return boards.insert(look_of(small_puzzle(), board)), Next::more;
      };
      faults = {.from_read = from_read, .kind = kind};
      CHECK_THROWS_AS(Solver(one).solve(small_puzzle(), keep, by_rows), DeviceError);

      boards.clear();
      faults = {.from_read = from_read, .kind = kind};
      const Result result = Solver(two).solve(small_puzzle(), keep, by_rows);
      CHECK(result.complete());
      CHECK(result.nodes == whole.nodes);
      CHECK(result.solutions == whole.solutions);
      CHECK(whole.distinct == Count(boards.size()));
      if (faults.reads > from_read)
        CHECK(result.devices[0].failure.empty() != result.devices[1].failure.empty());
    }
  }
}

TEST_CASE("a best-score search drops a faulty device, and keeps its best board", "[faults]") {
  const Puzzle puzzle = generate({.size = {12, 12}}).puzzle;
  for (const auto kind : {Faults::zeroed, Faults::stale, Faults::dead}) {
    INFO("fault " << kind);
    faults = {};
    Solver one(on_device());
    Solver two(on_device({}, 2));
    const auto ledger = fresh_path();
    // In the self-test, and then in a pass.
    for (const long from_read : {1, 150}) {
      faults = {.from_read = from_read, .kind = kind};
      CHECK_THROWS_AS(one.maximize(puzzle, {.target = Score{264}, .ledger = ledger}), DeviceError);
    }
    CHECK(verify(puzzle, merge_score_ledgers({ledger}).boards.front()).placed == 144);

    const std::stop_source source;
    faults = {.from_read = 5, .kind = kind};
    const MaximizeResult result = two.maximize(
        puzzle, {.target = Score{264}, .stop = source.get_token(), .on_warning = [&](const std::string&) {
                   source.request_stop();
                 }});
    CHECK(result.devices[0].failure.empty() != result.devices[1].failure.empty());
    CHECK(Score{verify(puzzle, result.boards.front()).score} == result.score);
  }
}

TEST_CASE("a file is replaced only once its new text is on disk", "[faults]") {
  const auto folder = fresh_path();
  std::filesystem::create_directory(folder);
  std::filesystem::create_symlink("file", folder / "link");
  for (const char* name : {"link", "file"}) {
    faults = {};
    write_text_file(folder / name, "old");
    faults = {.syncs_fail = true};
    CHECK(error_of<StorageError>([&] { write_text_file(folder / name, "new"); }) ==
          Mentions{"No space left"});
    faults = {};
    CHECK(bytes_in(folder / "file") == "old");
  }
  CHECK(std::filesystem::is_symlink(folder / "link"));
  CHECK(std::distance(std::filesystem::directory_iterator(folder), {}) == 2);
}

TEST_CASE("no kernel depends on what new buffers hold", "[faults]") {
  const Puzzle& puzzle = small_puzzle();
  const MaximizeOptions narrow_pass{.width = Width{100}};
  faults = {};
  const Result clean = Solver(on_device()).count(puzzle, by_rows);
  const MaximizeResult clean_pass =
      Solver(on_device()).maximize(generate({.size = {7, 7}}).puzzle, narrow_pass);
  for (const char filling : {'\x5A', '\xFF'}) {
    faults = {.buffer_filling = filling};
    for (const Kernel kernel : {Kernel::batch, Kernel::walk, Kernel::mask}) {
      const Result dirty = Solver(on_device({.kernel = kernel, .step_budget = 50})).count(puzzle, by_rows);
      CHECK((dirty.solutions == clean.solutions && dirty.nodes == clean.nodes));
    }
    CHECK(Solver(on_device()).maximize(generate({.size = {7, 7}}).puzzle, narrow_pass).boards ==
          clean_pass.boards);
  }
}

TEST_CASE("the batch kernel makes no task of a leaf that it has only counted", "[faults]") {
  using namespace detail;
  faults = {};
  const Plan plan = make_plan(small_puzzle(), by_rows.plan);
  Path root;
  reference_search(plan.problem, plan.spec, {}, [&](const Path& leaf) { root = leaf; });
  root.pop_back();
  std::vector<Device> devices = open_devices(on_device().devices, Seconds{60});
  Device& device = devices.front();
  const Tuning tuning{.kernel = Kernel::batch};
  const LayoutLimits limits{device.traits(), tuning, {}, device.traits().unit_local_bytes};
  TaskPool pool(device, KernelSources({}), choose_layout({limits, plan.tree}), {});
  pool.fill({root});
  pool.search(1);
  CHECK(pool.tasks() == 0);
  pool.search(100);
  REQUIRE(pool.finished());
  CHECK(pool.read_counts().subtrees.front().leaves == 1);
}

TEST_CASE("the audit catches a lie that adds up", "[faults]") {
  faults = {};
  const SolverOptions options = on_device();
  const Result honest = Solver(options).count(small_puzzle(), {.plan = by_rows.plan, .audit = 1});
  CHECK(honest.devices[0].audited == honest.devices[0].units);

  for (const PlanOptions& plan : {by_rows.plan, PlanOptions{.pruning = Pruning::look_ahead}}) {
    faults = {.kind = Faults::miscounting};
    CHECK(error_of<DeviceError>([&] {
            return Solver(options).count(small_puzzle(), {.plan = plan, .audit = 1});
          }) == Mentions{"failed an audit"});
  }
}

TEST_CASE("memory stays flat over 100,000 launches", "[soak]") {
  faults = {};
  std::stop_source source;
  std::size_t early = 0;
  std::size_t late = 0;
  const auto watch = [&](const Progress&) {
    const std::lock_guard lock(faults_mutex);
    late = mallinfo2().uordblks + mallinfo2().hblkhd;
    if (faults.reads < 20'000 || early == 0) early = late;
    if (faults.reads > 105'000) source.request_stop();
  };
  const Result result = Solver(on_device({.stretch = 16, .step_budget = 16}))
                            .count(generate({.size = {9, 9}}).puzzle,
                                   {.plan = by_rows.plan, .stop = source.get_token(), .on_progress = watch});
  CHECK(result.devices[0].launches >= 100'000);
  CHECK(late < early + (1U << 20U));
}

}  // namespace test
