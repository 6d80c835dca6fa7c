#pragma once

#include "search/pacer.hpp"

namespace edgematch::detail {

/// See kernels/tolerance.cl. By default a lane never gives up.
struct Patience {
  std::uint32_t hopeful_depth = 0;
  std::uint32_t steps = 0;
};

/// The walk kernel for tolerant tables. `room` grows to hold them, but never shrinks, so that the rounds of a
/// search share a compiled kernel. Throws InputError if no group fits the limits.
Layout tolerant_layout(const BucketTables& tables, Patience patience, WalkRoom& room, LayoutLimits limits);

/// Runs one tolerant tree after another on a device.
class Track {
 public:
  Track(Device& device, const KernelSources& sources, const Tuning& tuning, int most_levels);

  /// Throws DeviceError.
  void load(const BucketTables& tables, Patience patience, const std::vector<Path>& seeds);
  /// One launch.
  std::vector<Leaf> advance() {
    return pacer_.advance(*pool_, std::exchange(phase_, Pacer::Phase::under_way));
  }

  /// After `load`.
  [[nodiscard]] TaskPool& pool() { return *pool_; }
  void describe(DeviceStatistics& statistics) const;

 private:
  void start_pool(Layout layout, const std::vector<Path>& seeds);

  Device& device_;
  const KernelSources& sources_;
  Tuning tuning_;
  int most_levels_;
  std::size_t local_bytes_;
  WalkRoom room_;
  std::unique_ptr<TaskPool> pool_;
  Pacer pacer_;
  Pacer::Phase phase_ = Pacer::Phase::fresh;
  /// Of the pools before this one.
  DeviceStatistics earlier_;
};

}  // namespace edgematch::detail
