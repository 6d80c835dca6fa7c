#include "opencl/device.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <map>
#include <mutex>
#include <set>

#include "opencl/advice.hpp"
#include "opencl/busy_time.hpp"
#include "opencl/driver_start.hpp"
#include "opencl/launch_timer.hpp"
#include "opencl/platforms.hpp"
#include "opencl/staging_memory.hpp"
#include "platform/process.hpp"
#include "platform/sleep.hpp"

namespace edgematch::detail {

struct BufferHandle {
  cl::Buffer buffer;
  std::size_t bytes = 0;
};

struct KernelHandle {
  cl::Kernel kernel;
};

/// What the queues of one device share.
struct DeviceContext {
  std::mutex mutex;
  cl::Context context;
  std::future<cl::Context> coming_context;
  std::vector<std::weak_ptr<BufferHandle>> buffers;
  std::map<std::string, cl::Program> programs;
  BusyTime busy;
  std::atomic<bool> hung = false;
  /// Guards the hashes of the sources that have passed their tests.
  std::mutex testing;
  std::set<std::size_t> tested;
};

struct Device::State {
  cl::Device handle;
  Traits traits;
  Seconds hang_limit;
  std::optional<MemorySize> memory_limit;
  std::shared_ptr<DeviceContext> shared = std::make_shared<DeviceContext>();
  cl::CommandQueue queue{};
  StagingMemory staging{};
  LaunchTimer timer{};
  /// The timed kernels that no read has followed yet, and when the first was queued.
  std::vector<cl::Event> timed{};
  std::chrono::steady_clock::time_point timed_since{};

  void open() {
    if (shared->hung) throw DeviceError("the device hung earlier");
    if (queue() != nullptr) return;
    const std::lock_guard lock(shared->mutex);
    if (shared->context() == nullptr)
      shared->context = shared->coming_context.valid() ? shared->coming_context.get() : cl::Context(handle);
    queue = cl::CommandQueue(shared->context, handle, CL_QUEUE_PROFILING_ENABLE);
  }

  /// Polls, since some drivers spin a whole core in their own waits.
  void wait(const cl::Event& event) {
    constexpr Seconds longest_nap{250e-6};
    queue.flush();
    Seconds slept{};
    // The limit is on the time slept, and not on the clock. Otherwise a process that was suspended would wake
    // up and think that its device had hung.
    for (Seconds nap{10e-6}; slept <= hang_limit; nap = std::min(nap * 1.25, longest_nap + slept / 200)) {
      const cl_int status = event.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>();
      if (status == CL_COMPLETE) return;
      if (status < 0) throw_failure("a command", status);
      sleep_briefly(nap);
      slept += nap;
    }
    shared->hung = true;
    throw DeviceError(concat("the device hung: no answer in ", hang_limit.count(), " s"));
  }

  cl::Event enqueue(cl::Kernel& kernel, std::span<const Buffer> arguments, std::size_t groups,
                    std::size_t group_size) const {
    for (cl_uint i = 0; i < arguments.size(); ++i) kernel.setArg(i, arguments[i]->buffer);
    cl::Event event;
    queue.enqueueNDRangeKernel(kernel, cl::NullRange, groups * group_size, group_size, nullptr, &event);
    return event;
  }

  void drain() {
    cl::Event marker;
    queue.enqueueMarkerWithWaitList(nullptr, &marker);
    wait(marker);
  }

  cl::Program build(const std::string& source) const {
    // Not every driver's compiler is safe to run twice at once.
    static std::mutex compiling;
    const std::lock_guard lock(compiling);
    cl::Program program(shared->context, source);
    cl_int status = CL_SUCCESS;
    // LLVM, on which most of these compilers are built, tries to take over a dozen signals at its first use.
    run_keeping_signal_handlers([&] {
      // Without -w, some drivers print a count of their warnings on the process's standard error.
      status = clBuildProgram(program(), 1, &handle(), "-cl-std=CL1.2 -w", nullptr, nullptr);
    });
    if (status == CL_SUCCESS) return program;
    const std::string log = program.getBuildInfo<CL_PROGRAM_BUILD_LOG>(handle);
    throw BuildError(concat(advice_for_failed_build(traits.info, log), "a kernel did not build for ",
                            traits.info.name, " (OpenCL error ", status, "):"),
                     log);
  }
};

/// A kernel's start and end in nanoseconds, by the driver's timer.
using ProfiledSpan = std::pair<cl_ulong, cl_ulong>;

static std::optional<ProfiledSpan> profiled_span(const cl::Event& event) {
  try {
    return ProfiledSpan{event.getProfilingInfo<CL_PROFILING_COMMAND_START>(),
                        event.getProfilingInfo<CL_PROFILING_COMMAND_END>()};
  } catch (const cl::Error&) {
    return std::nullopt;
  }
}

static std::optional<Seconds> length_of(std::optional<ProfiledSpan> span) {
  return span ? std::optional(Seconds{static_cast<double>(span->second - span->first) * 1e-9}) : std::nullopt;
}

/// Adds the timed kernels, which have all ended, to the device's busy time.
static void count_timed_kernels(Device::State& state) {
  if (state.timed.empty()) return;
  std::vector<ProfiledSpan> spans;
  Seconds by_driver{};
  for (const cl::Event& event : std::exchange(state.timed, {})) {
    const auto span = profiled_span(event);
    by_driver += length_of(span).value_or(Seconds{});
    if (span) spans.push_back(*span);
  }
  const auto now = std::chrono::steady_clock::now();
  if (state.timer.time_of(by_driver, now - state.timed_since) != by_driver) {
    const auto nanoseconds = [](auto time) {
      return std::chrono::nanoseconds(time.time_since_epoch()).count();
    };
    spans = {{nanoseconds(state.timed_since), nanoseconds(now)}};
  }
  const std::lock_guard lock(state.shared->mutex);
  for (const auto& [start, end] : spans) state.shared->busy.add(start, end);
}

Device::Device(std::unique_ptr<State> state) : state_(std::move(state)) {}
Device::Device(Device&& other) noexcept = default;

Device::~Device() {
  // A driver would wait for threads that only the parent has.
  if (is_forked_child()) static_cast<void>(state_.release());
  if (!state_ || state_->queue() == nullptr) return;
  try {
    if (!state_->shared->hung && state_->staging.close(state_->queue)) state_->drain();
  } catch (const std::exception&) {
    state_->shared->hung = true;
  }
  // Releasing a hung queue can block for ever, and its commands may yet write to our memory.
  if (state_->shared->hung) static_cast<void>(state_.release());
}

const Traits& Device::traits() const { return state_->traits; }

void Device::prepare() {
  // Oclgrind calls itself a GPU, and crashes if another thread made its context.
  const std::lock_guard lock(state_->shared->mutex);
  if (!traits().is_card() || state_->shared->context() != nullptr || state_->shared->coming_context.valid())
    return;
  state_->shared->coming_context =
      std::async(std::launch::async, [handle = state_->handle] { return cl::Context(handle); });
}

Device Device::with_own_queue() {
  Device device(std::make_unique<State>(
      State{state_->handle, traits(), state_->hang_limit, state_->memory_limit, state_->shared}));
  with_opencl([&] {
    device.state_->open();
    device.state_->staging.pin(state_->shared->context, device.state_->queue);
  });
  return device;
}

CompiledKernel Device::kernel(const std::string& source, const std::string& name) {
  return with_opencl([&] {
    constexpr std::size_t most_programs = 64;
    state_->open();
    const std::lock_guard lock(state_->shared->mutex);
    auto& programs = state_->shared->programs;
    if (!programs.contains(source)) {
      if (programs.size() == most_programs) programs.clear();
      programs.emplace(source, state_->build(source));
    }
    return std::make_shared<KernelHandle>(KernelHandle{cl::Kernel(programs.at(source), name.c_str())});
  });
}

void Device::test_once(const std::string& source, const std::function<void()>& test) {
  const std::lock_guard lock(state_->shared->testing);
  const std::size_t hash = std::hash<std::string>{}(source);
  if (state_->shared->tested.contains(hash)) return;
  test();
  state_->shared->tested.insert(hash);
}

KernelNeeds Device::needs_of(const CompiledKernel& kernel) const {
  return with_opencl([&] {
    const std::size_t largest_group =
        traits().knows_kernel_group_limit
            ? kernel->kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(state_->handle)
            : traits().largest_group;
    return KernelNeeds{kernel->kernel.getWorkGroupInfo<CL_KERNEL_LOCAL_MEM_SIZE>(state_->handle),
                       largest_group};
  });
}

std::uint64_t Device::allowed_bytes() const {
  return std::min(traits().usable_bytes,
                  static_cast<std::uint64_t>(state_->memory_limit.value_or(MemorySize{UINT64_MAX})));
}

std::uint64_t Device::spare_bytes() const {
  std::uint64_t spare = allowed_bytes();
  const std::lock_guard lock(state_->shared->mutex);
  for (const auto& held : state_->shared->buffers) {
    if (const Buffer buffer = held.lock()) spare -= std::min<std::uint64_t>(buffer->bytes, spare);
  }
  return spare;
}

Buffer Device::allocate(std::size_t bytes) {
  if (const auto limit = state_->memory_limit; limit && bytes > spare_bytes()) {
    throw InputError(concat("the memory limit of ", static_cast<std::uint64_t>(*limit),
                            " bytes is too low for this search on ", traits().info.name));
  }
  return with_opencl([&] {
    state_->open();
    const cl::Buffer buffer(state_->shared->context, CL_MEM_READ_WRITE, std::max<std::size_t>(bytes, 16));
    auto handle = std::make_shared<BufferHandle>(BufferHandle{buffer, bytes});
    const std::lock_guard lock(state_->shared->mutex);
    std::erase_if(state_->shared->buffers, [](const auto& held) { return held.expired(); });
    state_->shared->buffers.push_back(handle);
    return handle;
  });
}

Buffer Device::upload(std::span<const std::byte> contents) {
  Buffer buffer = allocate(contents.size());
  write(buffer, contents);
  return buffer;
}

void Device::write(const Buffer& buffer, std::span<const std::byte> contents) {
  if (contents.empty()) return;
  with_opencl([&] {
    const auto copy = state_->staging.take(contents.size());
    std::ranges::copy(contents, copy.begin());
    state_->queue.enqueueWriteBuffer(buffer->buffer, CL_FALSE, 0, copy.size(), copy.data());
  });
}

void Device::read(const Buffer& buffer, std::span<std::byte> into) {
  if (into.empty()) return;
  with_opencl([&] {
    const auto destination = state_->staging.take(into.size());
    cl::Event event;
    state_->queue.enqueueReadBuffer(buffer->buffer, CL_FALSE, 0, destination.size(), destination.data(),
                                    nullptr, &event);
    state_->wait(event);
    std::copy(destination.begin(), destination.end(), into.begin());
    state_->staging.reuse();
    count_timed_kernels(*state_);
  });
}

void Device::start(const CompiledKernel& kernel, std::span<const Buffer> arguments, std::size_t groups,
                   std::size_t group_size) {
  with_opencl([&] { state_->enqueue(kernel->kernel, arguments, groups, group_size); });
}

Seconds Device::launch(const CompiledKernel& kernel, std::span<const Buffer> arguments, std::size_t groups,
                       std::size_t group_size) {
  return with_opencl([&] {
    const auto queued = std::chrono::steady_clock::now();
    const cl::Event event = state_->enqueue(kernel->kernel, arguments, groups, group_size);
    state_->wait(event);
    return state_->timer.time_of(length_of(profiled_span(event)), std::chrono::steady_clock::now() - queued);
  });
}

void Device::start_timed(const CompiledKernel& kernel, std::span<const Buffer> arguments, std::size_t groups,
                         std::size_t group_size) {
  if (state_->timed.empty()) state_->timed_since = std::chrono::steady_clock::now();
  with_opencl(
      [&] { state_->timed.push_back(state_->enqueue(kernel->kernel, arguments, groups, group_size)); });
}

Seconds Device::take_busy_time() {
  const std::lock_guard lock(state_->shared->mutex);
  return state_->shared->busy.take();
}

std::vector<Device> open_devices(const DeviceSelection& selection, Seconds hang_limit,
                                 std::optional<MemorySize> memory) {
  const auto found = find_devices().usable;
  std::vector<DeviceInfo> infos;
  infos.reserve(found.size());
  for (const DeviceProperties& device : found) infos.push_back(device.info);
  std::vector<Device> devices;
  for (const DeviceInfo& info : select_from(infos, selection)) {
    const DeviceProperties& device = found[static_cast<std::size_t>(info.index)];
    devices.emplace_back(
        std::make_unique<Device::State>(Device::State{device.handle, traits_of(device), hang_limit, memory}));
  }
  return devices;
}

}  // namespace edgematch::detail
