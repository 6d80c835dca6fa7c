// Drivers that report other limits and times than pocl does.
#include "faulty_driver.hpp"
#include "opencl/launch_timer.hpp"
#include "support.hpp"

namespace test {
namespace {

const SearchOptions by_rows{.plan = {.order = Order::rows}};
const MaximizeOptions narrow_pass{.width = Width{1000}};

/// It has no perfect board within a narrow pass, so that pass is walked in full.
const Puzzle& hard_puzzle() {
  static const Puzzle puzzle = generate({.size = {12, 12}}).puzzle;
  return puzzle;
}

}  // namespace

TEST_CASE("a search that is refused memory takes fewer lanes, whichever code says so", "[faults]") {
  faults = {};
  Solver solver(on_device({.group_size = 64}));
  const MaximizeResult roomy_pass = solver.maximize(hard_puzzle(), narrow_pass);
  const Result roomy = solver.count(small_puzzle(), by_rows);
  for (const cl_int code : {CL_MEM_OBJECT_ALLOCATION_FAILURE, CL_OUT_OF_RESOURCES, CL_OUT_OF_HOST_MEMORY}) {
    INFO(code);
    faults = {.refused_buffer = 7, .refusal = code};
    const MaximizeResult cramped_pass = solver.maximize(hard_puzzle(), narrow_pass);
    CHECK(cramped_pass.boards == roomy_pass.boards);
    CHECK(cramped_pass.devices.front().kernel != roomy_pass.devices.front().kernel);

    faults = {.refused_buffer = 7, .refusal = code};
    const Result cramped = solver.count(small_puzzle(), by_rows);
    CHECK(cramped.nodes == roomy.nodes);
    CHECK(cramped.devices.front().kernel != roomy.devices.front().kernel);
  }
}

TEST_CASE("groups keep to the kernel's own limit", "[faults]") {
  faults = {};
  const Count nodes = Solver(on_device()).count(small_puzzle(), by_rows).nodes;
  for (const Kernel kernel : {Kernel::mask, Kernel::walk}) {
    faults = {.kernel_group_limit = 16};
    const Result result = Solver(on_device({.kernel = kernel})).count(small_puzzle(), by_rows);
    CHECK(result.nodes == nodes);
    CHECK(faults.largest_group_launched == 16);
  }
  CHECK(error_of([] {
          return Solver(on_device({.kernel = Kernel::walk, .group_size = 32})).count(small_puzzle());
        }) == Mentions{"groups of at most 16"});
}

TEST_CASE("a layout shrinks if the driver needs more local memory than planned", "[faults]") {
  faults = {};
  const SolverOptions options = on_device({.kernel = Kernel::mask});
  const Result usual = Solver(options).count(small_puzzle(), by_rows);
  if (!faults.reports_local_bytes) {
    WARN("skipped: this driver reports no kernel's local memory");
    return;
  }
  faults = {.local_bytes_factor = usual.devices.front().device.local_memory_bytes / 8192};
  const Result padded = Solver(options).count(small_puzzle(), by_rows);
  CHECK(padded.nodes == usual.nodes);
  CHECK(padded.devices.front().kernel != usual.devices.front().kernel);
}

TEST_CASE("a GPU gets the groups that it is seen to run, and not those that it claims", "[faults]") {
  faults = {};
  const SolverOptions options = on_device({.group_size = 8});
  const DeviceInfo real = Solver(options).devices().front();
  const Puzzle puzzle = generate({.size = {6, 6}}).puzzle;
  const Result honest = Solver(options).count(puzzle, by_rows);
  const MaximizeResult honest_pass = Solver(options).maximize(hard_puzzle(), narrow_pass);

  const std::size_t room = real.compute_units * (real.kind == DeviceKind::gpu ? 32 : 1);
  faults = {.claimed_gpu_units = 4 * real.compute_units};
  Solver solver(options);
  const Result result = solver.count(puzzle, by_rows);
  CHECK(result.nodes == honest.nodes);
  CHECK(faults.last_search_groups <= room);
  CHECK(solver.maximize(hard_puzzle(), narrow_pass).boards == honest_pass.boards);
  CHECK(faults.last_search_groups <= room);
}

TEST_CASE("a driver's absurd timer is not believed", "[faults]") {
  for (const cl_ulong nanoseconds : {cl_ulong{0}, cl_ulong{1}, cl_ulong{1} << 50U}) {
    faults = {.launch_nanoseconds = nanoseconds};
    const DeviceStatistics device = Solver(on_device()).count(small_puzzle(), by_rows).devices.front();
    CHECK(device.busy > Seconds{1e-6});
    CHECK(device.busy < Seconds{3600});
  }
}

TEST_CASE("a timer in the wrong unit is found out, and a wait for the compiler is not", "[faults]") {
  detail::LaunchTimer timer;
  CHECK(timer.time_of(std::nullopt, Seconds{0.08}) == Seconds{0.08});
  for (int program = 0; program < 3; ++program) {
    for (int kernel = 0; kernel < 3; ++kernel)
      CHECK(timer.time_of(Seconds{1e-4}, Seconds{2}) == Seconds{1e-4});
    CHECK(timer.time_of(Seconds{0.079}, Seconds{0.08}) == Seconds{0.079});
  }
  for (int launch = 0; launch < 3; ++launch) static_cast<void>(timer.time_of(Seconds{0.004}, Seconds{0.2}));
  CHECK(timer.time_of(Seconds{0.004}, Seconds{0.2}) == Seconds{0.2});
  CHECK(timer.time_of(Seconds{0.0016}, Seconds{0.08}) == Seconds{0.08});
}

}  // namespace test
