// Everything that differs between vendors and drivers.
#include <algorithm>

#include "opencl/properties.hpp"

namespace edgematch::detail {
namespace {

constexpr std::size_t kib = 1024;

/// Nvidia reports 48 KiB of local memory on every card, though recent drivers grant nearly all of a unit's.
void apply_nvidia(cl_uint capability, Traits& traits) {
  struct Model {
    cl_uint capability;
    std::size_t local_kib;
    std::size_t lanes;
  };
  constexpr std::array<Model, 12> models{{{50, 64, 2048},
                                          {52, 96, 2048},
                                          {60, 64, 2048},
                                          {61, 96, 2048},
                                          {70, 96, 2048},
                                          {75, 64, 1024},
                                          {80, 164, 2048},
                                          {86, 100, 1536},
                                          {87, 164, 1536},
                                          {89, 100, 1536},
                                          {90, 228, 2048},
                                          {120, 100, 1536}}};
  for (const Model& model : models) {
    if (capability < model.capability) break;
    traits.unit_local_bytes = model.local_kib * kib;
    traits.unit_lanes = model.lanes;
  }
  traits.group_overhead_bytes = capability >= 80 ? kib : 0;
  if (capability >= 70) traits.possible_local_bytes = traits.unit_local_bytes - traits.group_overhead_bytes;
  // The driver says 256 of every kernel, and runs bigger groups. One that is too big fails at its launch.
  traits.knows_kernel_group_limit = false;
}

/// A compute unit has 64 KiB, even where the driver grants a group only 32. AMD's own drivers count RDNA's
/// pairs of units as one. That is also the only family that they run in warps of 32; Mesa always takes 64.
void apply_amd(cl_uint wavefront, Traits& traits) {
  const bool counts_pairs = wavefront == 32;
  traits.unit_local_bytes = std::max(traits.unit_local_bytes, (counts_pairs ? 128 : 64) * kib);
  traits.unit_lanes = counts_pairs ? 2048 : 1024;
  traits.warp_lanes = counts_pairs ? 32 : 64;
}

/// Intel's own driver counts execution units, of which there are eight for each 64 KiB. Mesa counts the
/// sub-slices that hold them, and an Arc's have 128 KiB.
void apply_intel(const DeviceProperties& device, Traits& traits) {
  constexpr std::size_t execution_units = 8;
  if (device.has_vendors_driver()) traits.units = std::max<std::size_t>(traits.units / execution_units, 1);
  const bool is_arc = !device.has_vendors_driver() && device.info.name.find("Arc") != std::string::npos;
  traits.unit_local_bytes = (is_arc ? 128 : 64) * kib;
  traits.unit_lanes = is_arc ? 2048 : 896;
}

}  // namespace

Traits traits_of(const DeviceProperties& device) {
  const DeviceInfo& info = device.info;
  Traits traits{.info = info,
                .vendor = device.vendor,
                .usable_bytes = info.global_memory_bytes,
                .largest_buffer_bytes = device.largest_buffer_bytes,
                .possible_local_bytes = info.local_memory_bytes,
                .units = std::max(info.compute_units, 1U),
                .unit_local_bytes = info.local_memory_bytes,
                .unit_lanes = 1024,
                .largest_group = info.max_group_size};
  if (info.name.starts_with("llvmpipe")) {
    traits.loop_limit = 65535;
    traits.core_lanes = 8;
  }
  if (!traits.is_gpu()) {
    // pocl overflows its stack with big groups.
    traits.unit_lanes = traits.largest_group = std::min<std::size_t>(traits.largest_group, 64);
    return traits;
  }
  // An integrated GPU reports most of the host's memory as its own. Its few lanes need little.
  constexpr std::uint64_t integrated_bytes = std::uint64_t{512} << 20U;
  if (device.shares_host_memory) traits.usable_bytes = std::min(traits.usable_bytes, integrated_bytes);
  if (device.nvidia_capability != 0) apply_nvidia(device.nvidia_capability, traits);
  traits.takes_inline_ptx = device.nvidia_capability != 0 && device.has_vendors_driver();
  traits.has_byte_dot_product = traits.takes_inline_ptx && device.nvidia_capability >= 61;
  traits.lanes_drift = traits.takes_inline_ptx && device.nvidia_capability >= 70;
  if (device.vendor == Vendor::amd) apply_amd(device.amd_wavefront, traits);
  if (device.vendor == Vendor::intel) apply_intel(device, traits);
  return traits;
}

}  // namespace edgematch::detail
