#pragma once

// Each check gives a kernel work that the host has counted, and then times it on more. The timed part also
// tests the device with all its lanes busy, since a search checks itself as it goes.
#include "dispatch/device_pool.hpp"
#include "edgematch/check.hpp"
#include "edgematch/result.hpp"

namespace edgematch::detail {

inline constexpr Seconds timed_check{0.7};

struct CheckJob {
  std::string kernel;
  Size puzzle;
  /// Returns the nodes that the host counted too, and fills in the statistics of the timed part. Throws
  /// Error if the check fails.
  std::function<Count(const DevicePool&, Device&, DeviceStatistics&)> run;
};

/// Runs every job on each device, and the devices side by side.
std::vector<KernelCheck> run_checks(DevicePool& pool, const std::vector<CheckJob>& jobs,
                                    const CheckOptions& options);

}  // namespace edgematch::detail
