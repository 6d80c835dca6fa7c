// Faulty drivers and disks. This program defines the OpenCL functions and fsync itself, and passes each call
// on unless told to spoil it.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <dlfcn.h>
#include <malloc.h>
#include <unistd.h>

#include <cstring>
#include <map>
#include <mutex>
#include <set>

#include "exact/kernel_table.hpp"
#include "exact/launch.hpp"
#include "exact/reference.hpp"
#include "exact/task_pool.hpp"
#include "guided/pass_walker.hpp"
#include "opencl/exchange.hpp"
#include "plan/plan.hpp"
#include "support.hpp"

namespace {

struct Faults {
  /// The number of the call that fails, from 1.
  long failing_call = 0;
  /// From this read on, the first queue to have read anything is faulty.
  long from_read = 0;
  enum { none, zeroed, stale, dead, hung, miscounting } kind = none;
  /// The number of the buffer, from 1, for which the device has no room.
  long refused_buffer = 0;
  /// The number of the launches, from 1, whose loop check makes one pass, as if the driver had cut it short.
  long cut_launch = 0;
  bool syncs_fail = false;
  /// If set, new buffers are full of this byte.
  std::optional<char> buffer_filling{};

  long calls = 0;
  long reads = 0;
  long launches = 0;
  long buffers = 0;
  cl_command_queue victim = nullptr;
  std::map<std::size_t, std::string> last_read{};

  bool strikes(cl_command_queue queue) const { return kind != none && queue == victim && reads >= from_read; }
};

std::mutex faults_mutex;
Faults faults;

bool fails_now() {
  const std::lock_guard lock(faults_mutex);
  return ++faults.calls == faults.failing_call;
}

template <class Function>
Function* real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)
#define RETURNS_STATUS(name, parameters, arguments)                         \
  extern "C" cl_int name parameters {                                       \
    return fails_now() ? CL_OUT_OF_RESOURCES : real(name, #name) arguments; \
  }
#define RETURNS_OBJECT(type, name, parameters, arguments) \
  extern "C" type name parameters {                       \
    if (!fails_now()) return real(name, #name) arguments; \
    *status = CL_OUT_OF_RESOURCES;                        \
    return nullptr;                                       \
  }
#define INFO_CALL(name, type, key) \
  RETURNS_STATUS(name, (type a, key b, size_t c, void* d, size_t* e), (a, b, c, d, e))
#define EVENTS cl_uint x, const cl_event *y, cl_event *z

// clang-format off
RETURNS_STATUS(clGetPlatformIDs, (cl_uint a, cl_platform_id* b, cl_uint* c), (a, b, c))
RETURNS_STATUS(clGetDeviceIDs, (cl_platform_id a, cl_device_type b, cl_uint c, cl_device_id* d, cl_uint* e), (a, b, c, d, e))
INFO_CALL(clGetPlatformInfo, cl_platform_id, cl_platform_info)
INFO_CALL(clGetDeviceInfo, cl_device_id, cl_device_info)
INFO_CALL(clGetEventProfilingInfo, cl_event, cl_profiling_info)
RETURNS_OBJECT(cl_context, clCreateContext, (const cl_context_properties* a, cl_uint b, const cl_device_id* c, void (*d)(const char*, const void*, size_t, void*), void* e, cl_int* status), (a, b, c, d, e, status))
RETURNS_OBJECT(cl_command_queue, clCreateCommandQueue, (cl_context a, cl_device_id b, cl_command_queue_properties c, cl_int* status), (a, b, c, status))
RETURNS_OBJECT(cl_program, clCreateProgramWithSource, (cl_context a, cl_uint b, const char** c, const size_t* d, cl_int* status), (a, b, c, d, status))
RETURNS_OBJECT(cl_kernel, clCreateKernel, (cl_program a, const char* b, cl_int* status), (a, b, status))
RETURNS_STATUS(clBuildProgram, (cl_program a, cl_uint b, const cl_device_id* c, const char* d, void (*e)(cl_program, void*), void* f), (a, b, c, d, e, f))
RETURNS_STATUS(clGetKernelWorkGroupInfo, (cl_kernel a, cl_device_id b, cl_kernel_work_group_info c, size_t d, void* e, size_t* f), (a, b, c, d, e, f))
RETURNS_STATUS(clSetKernelArg, (cl_kernel a, cl_uint b, size_t c, const void* d), (a, b, c, d))
RETURNS_STATUS(clFlush, (cl_command_queue a), (a))
RETURNS_STATUS(clEnqueueNDRangeKernel, (cl_command_queue a, cl_kernel b, cl_uint c, const size_t* d, const size_t* e, const size_t* f, EVENTS), (a, b, c, d, e, f, x, y, z))
// clang-format on

extern "C" int fsync(int file) {
  const std::lock_guard lock(faults_mutex);
  if (!faults.syncs_fail) return real(fsync, "fsync")(file);
  errno = ENOSPC;
  return -1;
}

extern "C" cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* from,
                                 cl_int* status) {
  if (fails_now()) {
    *status = CL_OUT_OF_RESOURCES;
    return nullptr;
  }
  const std::lock_guard lock(faults_mutex);
  std::string filled(faults.buffer_filling ? size : 0, faults.buffer_filling.value_or(0));
  if (faults.buffer_filling) {
    flags |= CL_MEM_COPY_HOST_PTR;
    from = filled.data();
  }
  if (++faults.buffers != faults.refused_buffer)
    return real(clCreateBuffer, "clCreateBuffer")(context, flags, size, from, status);
  *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return nullptr;
}

extern "C" cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                                       size_t size, const void* from, EVENTS) {
  using namespace edgematch::detail;
  if (fails_now()) return CL_OUT_OF_RESOURCES;
  const auto pass_on = real(clEnqueueWriteBuffer, "clEnqueueWriteBuffer");
  if (size == sizeof(Control) || size == sizeof(GuidedControl)) {
    std::vector<std::uint32_t> words(size / 4);
    std::memcpy(words.data(), from, size);
    std::uint32_t& rounds = words[(size == sizeof(Control) ? offsetof(LaunchParams, check_rounds)
                                                           : offsetof(GuidedParams, check_rounds)) /
                                  4];
    const std::lock_guard lock(faults_mutex);
    if (rounds == loop_check_rounds && ++faults.launches == faults.cut_launch) {
      rounds = 1;
      return pass_on(queue, buffer, CL_TRUE, offset, size, words.data(), x, y, z);
    }
  }
  return pass_on(queue, buffer, blocking, offset, size, from, x, y, z);
}

extern "C" cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void* value, size_t* used) {
  const auto pass_on = real(clGetEventInfo, "clGetEventInfo");
  cl_command_queue queue = nullptr;
  pass_on(event, CL_EVENT_COMMAND_QUEUE, sizeof(void*), &queue, nullptr);
  const cl_int status = pass_on(event, name, size, value, used);
  // Only the last poll is numbered, so that the numbers do not depend on timing.
  if (*static_cast<cl_int*>(value) == CL_COMPLETE && fails_now()) return CL_OUT_OF_RESOURCES;
  const std::lock_guard lock(faults_mutex);
  if (faults.strikes(queue) && faults.kind == Faults::hung) *static_cast<cl_int*>(value) = CL_RUNNING;
  if (faults.strikes(queue) && faults.kind == Faults::dead)
    *static_cast<cl_int*>(value) = CL_OUT_OF_RESOURCES;
  return status;
}

extern "C" cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool /*blocking*/,
                                      size_t offset, size_t size, void* into, EVENTS) {
  if (fails_now()) return CL_OUT_OF_RESOURCES;
  const cl_int status =
      real(clEnqueueReadBuffer, "clEnqueueReadBuffer")(queue, buffer, CL_TRUE, offset, size, into, x, y, z);
  const std::lock_guard lock(faults_mutex);
  if (faults.victim == nullptr) faults.victim = queue;
  if (queue != faults.victim) return status;
  ++faults.reads;
  std::string& last = faults.last_read.try_emplace(size, size, '\0').first->second;
  if (!faults.strikes(queue)) last.assign(static_cast<char*>(into), size);
  if (faults.strikes(queue) && faults.kind == Faults::zeroed) std::memset(into, 0, size);
  if (faults.strikes(queue) && faults.kind == Faults::stale) last.copy(static_cast<char*>(into), size);
  // These are the counters of one subtree and the known answer. This adds a board to the subtree's.
  if (faults.strikes(queue) && faults.kind == Faults::miscounting && size == 32)
    ++static_cast<std::uint64_t*>(into)[1];
  return status;
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)

namespace test {

static const SearchOptions by_rows{.plan = {.order = Order::rows}};

TEST_CASE("an error in any OpenCL call is an error, never a wrong count", "[faults]") {
  const Puzzle puzzle = generate({.size = {3, 3}}).puzzle;
  const SolverOptions options = on_device();
  faults = {};
  const Result whole = Solver(options).count(puzzle, by_rows);
  int errors = 0;
  for (long call = 1, calls = faults.calls; call <= calls; ++call) {
    faults = {.failing_call = call};
    try {
      const Result result = Solver(options).count(puzzle, by_rows);
      REQUIRE(result.complete());
      REQUIRE(result.nodes == whole.nodes);
    } catch (const Error&) {
      ++errors;
    }
  }
  CHECK(errors > 100);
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

TEST_CASE("a guided search that is refused memory takes fewer lanes", "[faults]") {
  faults = {};
  Solver solver(on_device({.group_size = 64}));
  const Puzzle puzzle = generate({.size = {12, 12}}).puzzle;
  const MaximizeResult roomy = solver.maximize(puzzle, {.width = Width{1000}});
  faults = {.refused_buffer = 7};
  const MaximizeResult cramped = solver.maximize(puzzle, {.width = Width{1000}});
  CHECK(cramped.boards == roomy.boards);
  CHECK(cramped.devices.front().kernel != roomy.devices.front().kernel);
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

  faults = {.kind = Faults::miscounting};
  CHECK(error_of<DeviceError>([&] {
          return Solver(options).count(small_puzzle(), {.plan = by_rows.plan, .audit = 1});
        }) == Mentions{"failed an audit"});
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
