#pragma once

#include <algorithm>

#include "edgematch/options.hpp"
#include "opencl/device.hpp"
#include "opencl/exchange.hpp"

namespace edgematch::detail {

/// Calls `fit` for a layout within the local memory that a work-group may try for, and `start` to build and
/// test it. A driver may grant more than it reports, or may not. So if such a layout fails, this tries again
/// with what is reported.
template <class Fit, class Start>
void start_with_fallback(const Traits& traits, const Tuning& tuning, Fit fit, Start start) {
  const std::size_t reported = traits.info.local_memory_bytes;
  auto layout = fit(std::min(tuning.local_memory_bytes.value_or(SIZE_MAX), traits.possible_local_bytes));
  const bool exceeds_reported = layout.local_bytes > reported;
  try {
    start(std::move(layout));
    return;
  } catch (const DeviceError&) {
    if (!exceeds_reported) throw;
  }
  start(fit(reported));
}

/// Throws DeviceError if the kernel needs more than the device has, since pocl would abort the process.
inline void check_local_bytes(const Device& device, const CompiledKernel& kernel) {
  if (const auto bytes = device.local_bytes(kernel); bytes > device.traits().possible_local_bytes) {
    throw DeviceError(concat("the kernel needs ", bytes, " bytes of local memory, and the device has ",
                             device.traits().possible_local_bytes));
  }
}

/// How many work-groups fill the device.
inline std::size_t resident_groups(const Traits& traits, std::size_t group_size, std::size_t local_bytes) {
  const std::size_t units = traits.info.compute_units;
  const std::size_t group_bytes = local_bytes + traits.group_overhead_bytes;
  if (!traits.is_gpu()) return std::max<std::size_t>(units, 1);
  if (group_bytes <= traits.unit_local_bytes && group_size <= traits.unit_lanes)
    return units *
           std::min({traits.unit_local_bytes / group_bytes, traits.unit_lanes / group_size, std::size_t{16}});
  // Several compute units share one group.
  return std::max<std::size_t>(
      std::min(units * traits.unit_local_bytes / group_bytes, units * traits.unit_lanes / group_size), 1);
}

}  // namespace edgematch::detail
