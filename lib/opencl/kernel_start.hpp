#pragma once

// Whether a layout suits a device is certain only once its kernel has been built and run.
#include <algorithm>

#include "edgematch/options.hpp"
#include "opencl/device.hpp"
#include "opencl/exchange.hpp"
#include "opencl/memory_error.hpp"

namespace edgematch::detail {

/// A built kernel needs more local memory, or allows fewer lanes in a group, than its layout assumed.
class KernelTooBig : public DeviceError {
 public:
  KernelTooBig(const std::string& message, KernelNeeds found) : DeviceError(message), needs(found) {}

  KernelNeeds needs;
};

/// Throws KernelTooBig. It must come before a launch, since pocl would abort the process.
inline void check_fit(const Device& device, const CompiledKernel& kernel, std::size_t group_size) {
  const KernelNeeds needs = device.needs_of(kernel);
  const std::size_t possible = device.traits().possible_local_bytes;
  if (needs.local_bytes > possible) {
    throw KernelTooBig(concat("the kernel needs ", needs.local_bytes,
                              " bytes of local memory, and the device has ", possible),
                       needs);
  }
  if (group_size > needs.largest_group)
    throw KernelTooBig(concat("the kernel allows groups of only ", needs.largest_group), needs);
}

/// Calls `fit(traits, local_bytes)` for a layout, and `start(layout, most_groups)` to build and test it. If
/// that fails in a way that a smaller layout may cure, it tries again with one.
template <class Fit, class Start>
void start_with_fallback(Traits traits, const Tuning& tuning, Fit fit, Start start) {
  std::size_t local_bytes =
      std::min(tuning.local_memory_bytes.value_or(SIZE_MAX), traits.possible_local_bytes);
  for (std::size_t most_groups = SIZE_MAX;;) {
    auto fitted = fit(traits, local_bytes);
    const struct {
      std::size_t group_size, groups, local_bytes;
    } layout{fitted.group_size, fitted.groups, fitted.local_bytes};
    try {
      start(std::move(fitted), most_groups);
      return;
    } catch (const KernelTooBig& error) {
      if (error.needs.largest_group < layout.group_size) {
        traits.largest_group = error.needs.largest_group;
      } else {
        local_bytes = layout.local_bytes * traits.possible_local_bytes / error.needs.local_bytes;
        if (local_bytes >= layout.local_bytes) throw;
      }
    } catch (const DeviceError& error) {
      // Other programs may hold much of the device's memory, and some drivers say so only at a launch.
      most_groups = std::min(most_groups, layout.groups) / 2;
      if (most_groups > 0 && dynamic_cast<const DeviceMemoryError*>(&error) != nullptr) continue;
      // A driver may grant more local memory than it reports, or may not.
      if (layout.local_bytes <= traits.info.local_memory_bytes) throw;
      local_bytes = traits.info.local_memory_bytes;
      most_groups = SIZE_MAX;
    }
  }
}

}  // namespace edgematch::detail
