#pragma once

// What a user should install or set to get a device.
#include <set>
#include <string>

#include "opencl/traits.hpp"
#include "platform/environment.hpp"

namespace edgematch::detail {

/// A few lines, each with its end. `Vendor::other` stands for the CPU.
std::string setup_advice(Vendor vendor, OperatingSystem system);

/// For the vendors that have a GPU installed of which OpenCL shows none.
std::string advice_for_hidden_gpus(const std::set<std::uint32_t>& installed, const std::set<Vendor>& shown,
                                   OperatingSystem system);

/// Says that there is no usable device of this kind, or of any, why some were skipped, and what to install.
std::string no_device_message(std::optional<DeviceKind> kind);

}  // namespace edgematch::detail
