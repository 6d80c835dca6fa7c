#pragma once

#include "dispatch/sizers.hpp"
#include "formats/tuning_file.hpp"
#include "opencl/device.hpp"
#include "opencl/sources.hpp"

namespace edgematch::detail {

/// What a Solver keeps between searches: its devices with their compiled kernels, and how to tune them.
struct DevicePool {
  explicit DevicePool(const SolverOptions& options, std::vector<TuningEntry> stored = {})
      : sources(options.kernel_folder),
        tuning(options.tuning),
        memory(options.memory),
        stored_tunings(std::move(stored)),
        devices(open_devices(options.devices, options.hang_limit, options.memory)) {}

  /// Nodes a second of all the devices together, by a guess for each.
  [[nodiscard]] double rate(GuessedRate guess) const {
    double sum = 0;
    for (const Device& device : devices) sum += guess.on(device.traits().info);
    return sum;
  }

  KernelSources sources;
  Tuning tuning;
  std::optional<MemorySize> memory;
  std::vector<TuningEntry> stored_tunings;
  std::vector<Device> devices;
};

}  // namespace edgematch::detail
