#pragma once

#include "opencl/device.hpp"
#include "opencl/sources.hpp"
#include "solver/stored_tunings.hpp"

namespace edgematch::detail {

/// What a Solver keeps between searches: its devices with their compiled kernels, and how to tune them.
struct DevicePool {
  explicit DevicePool(const SolverOptions& options);

  /// The tunings to try, the best first.
  [[nodiscard]] std::vector<Tuning> tunings_for(const Device& device, const Tree& tree) const;

  KernelSources sources;
  Tuning tuning;
  /// Empty if the caller has set any part of `tuning`.
  std::optional<StoredTunings> tuning_file;
  std::vector<Device> devices;
};

/// Nodes a second of all the devices together, by a guess for each.
double rate_of(const DevicePool& pool, double (*guess)(const DeviceInfo&));

}  // namespace edgematch::detail
