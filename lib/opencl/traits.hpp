#pragma once

#include <cstddef>
#include <cstdint>

#include "edgematch/devices.hpp"

namespace edgematch::detail {

enum class Vendor { nvidia, amd, intel, other };

/// What a kernel's layout needs to know of a device.
struct Traits {
  DeviceInfo info;
  Vendor vendor = Vendor::other;
  std::uint64_t largest_buffer_bytes = 0;
  /// What a work-group may get on this model, which can be more than the driver reports.
  std::size_t possible_local_bytes = 0;
  /// Shared by the work-groups on a compute unit, each of which also costs `group_overhead_bytes`.
  std::size_t unit_local_bytes = 0;
  std::size_t group_overhead_bytes = 0;
  /// The most work-items that a compute unit runs at once.
  std::size_t unit_lanes = 0;
  std::size_t largest_group = 0;

  [[nodiscard]] bool is_gpu() const { return info.kind == DeviceKind::gpu; }
};

}  // namespace edgematch::detail
