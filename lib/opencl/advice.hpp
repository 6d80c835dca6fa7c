#pragma once

// What a user should install or set to get a device.
#include <set>
#include <string>

#include "opencl/loader.hpp"
#include "opencl/traits.hpp"
#include "platform/environment.hpp"

namespace edgematch::detail {

/// What the advice depends on.
struct Installation {
  OperatingSystem system = OperatingSystem::gnu_linux;
  Loader loader = Loader::ocl_icd;
};

/// A few lines, each with its end. `Vendor::other` stands for the CPU.
std::string setup_advice(Vendor vendor, Installation installation);

/// For the vendors that have a GPU installed of which OpenCL shows none.
std::string advice_for_hidden_gpus(const std::set<std::uint32_t>& installed, const std::set<Vendor>& shown,
                                   Installation installation);

/// Says that there is no usable device of this kind, or of any, why some were skipped, and what to install.
std::string no_device_message(std::optional<DeviceKind> kind);

/// For a search that will run on these devices. Empty unless it misses every GPU of the machine, and the user
/// did not ask for the CPU.
std::string hidden_gpu_warning(const std::vector<DeviceInfo>& chosen, const DeviceSelection& asked);

/// A sentence and its line's end, if a compiler's log shows that the driver is at fault. Otherwise empty.
std::string advice_for_failed_build(const DeviceInfo& device, std::string_view log);

}  // namespace edgematch::detail
