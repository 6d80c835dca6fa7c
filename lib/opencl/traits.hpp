#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "edgematch/devices.hpp"

namespace edgematch::detail {

/// The values are PCI vendor numbers, which OpenCL reports too.
enum class Vendor : std::uint32_t { other = 0, amd = 0x1002, nvidia = 0x10DE, intel = 0x8086 };

/// What a kernel's layout needs to know of a device.
struct Traits {
  DeviceInfo info;
  Vendor vendor = Vendor::other;
  /// The global memory that a search may take.
  std::uint64_t usable_bytes = 0;
  std::uint64_t largest_buffer_bytes = 0;
  /// What a work-group may get on this model, which can be more than the driver reports.
  std::size_t possible_local_bytes = 0;
  /// A unit is a part of the device with local memory of its own. Some drivers count other things as compute
  /// units.
  std::size_t units = 0;
  /// Shared by the work-groups on a unit, each of which also costs `group_overhead_bytes`.
  std::size_t unit_local_bytes = 0;
  std::size_t group_overhead_bytes = 0;
  /// The most work-items that a unit runs at once.
  std::size_t unit_lanes = 0;
  /// The work-items that run in step.
  std::size_t warp_lanes = 32;
  /// On a CPU, the work-items that a core runs at once. Any more only take turns.
  std::size_t core_lanes = 1;
  std::size_t largest_group = 0;
  /// False if what the driver says of a kernel's largest group is no limit.
  bool knows_kernel_group_limit = true;
  /// True if the compiler takes Nvidia's assembly language inside a kernel.
  bool takes_inline_ptx = false;
  /// True if that language has a dot product of bytes on this card.
  bool has_byte_dot_product = false;
  /// True if a warp's lanes need not meet again after a loop, unless that language tells them to.
  bool lanes_drift = false;
  /// Set if the driver ends a work-item's loops once they have made so many passes in all.
  std::optional<std::size_t> loop_limit{};

  [[nodiscard]] bool is_gpu() const { return info.kind == DeviceKind::gpu; }
  /// False for a simulator that calls itself a GPU.
  [[nodiscard]] bool is_card() const {
    return is_gpu() && (vendor == Vendor::amd || vendor == Vendor::nvidia || vendor == Vendor::intel);
  }
};

}  // namespace edgematch::detail
