#pragma once

#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "edgematch/options.hpp"
#include "opencl/traits.hpp"

namespace edgematch::detail {

// Opaque, so that only this folder sees CLHPP.
struct BufferHandle;
struct KernelHandle;
using Buffer = std::shared_ptr<BufferHandle>;
using CompiledKernel = std::shared_ptr<KernelHandle>;

/// What the driver says of a kernel that it has built.
struct KernelNeeds {
  std::size_t local_bytes = 0;
  std::size_t largest_group = 0;
};

/// One device, with its queue and the programs built for it. Failures are DeviceError. One thread at a time.
class Device {
 public:
  struct State;

  explicit Device(std::unique_ptr<State> state);
  Device(Device&& other) noexcept;
  ~Device();

  [[nodiscard]] const Traits& traits() const;

  /// Starts to make the context on another thread. A GPU's takes as long as a plan does.
  void prepare();

  /// The same device with a queue of its own, for another thread. The two share their programs and their
  /// memory.
  [[nodiscard]] Device with_own_queue();

  /// Each source is compiled once. Throws BuildError.
  CompiledKernel kernel(const std::string& source, const std::string& name);
  /// Calls `test`, unless that has passed on this device for the same source.
  void test_once(const std::string& source, const std::function<void()>& test);
  [[nodiscard]] KernelNeeds needs_of(const CompiledKernel& kernel) const;

  /// What is left of the memory that a search may take, or of the user's limit on it.
  [[nodiscard]] std::uint64_t spare_bytes() const;
  /// The same, with the buffers that are in use.
  [[nodiscard]] std::uint64_t allowed_bytes() const;
  /// Throws InputError if the buffers would exceed the user's limit.
  Buffer allocate(std::size_t bytes);
  Buffer upload(std::span<const std::byte> contents);

  // Commands run in order. `write` and `start` return at once; the others sleep until the device is done.
  void write(const Buffer& buffer, std::span<const std::byte> contents);
  void read(const Buffer& buffer, std::span<std::byte> into);
  void start(const CompiledKernel& kernel, std::span<const Buffer> arguments, std::size_t groups,
             std::size_t group_size);
  /// Returns the time that the kernel took.
  Seconds launch(const CompiledKernel& kernel, std::span<const Buffer> arguments, std::size_t groups,
                 std::size_t group_size);

  /// As `start`, for kernels that are too short to wait for one by one.
  void start_timed(const CompiledKernel& kernel, std::span<const Buffer> arguments, std::size_t groups,
                   std::size_t group_size);
  /// The time in which timed kernels of any queue ran, since the last call. Each counts once a read has
  /// followed it.
  [[nodiscard]] Seconds take_busy_time();

 private:
  std::unique_ptr<State> state_;
};

/// Replaces `automatic` by what `$EDGEMATCH_DEVICE` names, if that is set.
DeviceSelection with_default(const DeviceSelection& asked);

/// Throws NoDeviceError if nothing matches, and InputError for an index that does not exist.
std::vector<DeviceInfo> select_from(const std::vector<DeviceInfo>& devices, const DeviceSelection& asked);

/// Cheap: a device's context is made at its first use.
std::vector<Device> open_devices(const DeviceSelection& selection, Seconds hang_limit,
                                 std::optional<MemorySize> memory = {});

}  // namespace edgematch::detail
