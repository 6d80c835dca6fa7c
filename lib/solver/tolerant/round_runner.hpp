#pragma once

#include "exact/launch_scheduler.hpp"
#include "exact/walk/walk_kernel.hpp"

namespace edgematch::detail {

/// See kernels/tolerance.cl. By default a lane never gives up.
struct StallLimit {
  std::uint32_t least_depth = 0;
  std::uint32_t steps = 0;
};

/// The walk kernel for tolerant tables. `room` grows to hold them, but never shrinks, so that the rounds of a
/// search share a compiled kernel. Throws InputError if no group fits the limits.
Layout tolerant_layout(const BucketTables& tables, StallLimit stall_limit, WalkRoom& room,
                       LayoutLimits limits);

/// Runs one tolerant tree after another on a device.
class RoundRunner {
 public:
  RoundRunner(Device& device, const KernelSources& sources, const Tuning& tuning, int most_levels);

  /// Throws DeviceError.
  void load(const BucketTables& tables, StallLimit stall_limit, const std::vector<Path>& roots);
  /// One launch.
  std::vector<Leaf> advance() {
    return scheduler_.advance(*pool_, std::exchange(phase_, LaunchScheduler::Phase::under_way));
  }

  /// After `load`.
  [[nodiscard]] TaskPool& pool() { return *pool_; }
  void describe(DeviceStatistics& statistics) const;

 private:
  void start_pool(Layout layout, const std::vector<Path>& roots);

  Device& device_;
  const KernelSources& sources_;
  Tuning tuning_;
  int most_levels_;
  std::size_t local_bytes_;
  WalkRoom room_;
  std::unique_ptr<TaskPool> pool_;
  LaunchScheduler scheduler_;
  LaunchScheduler::Phase phase_ = LaunchScheduler::Phase::fresh;
  /// Of the pools before this one.
  DeviceStatistics earlier_;
};

}  // namespace edgematch::detail
