#pragma once

#include <vector>

#include "opencl/api.hpp"
#include "opencl/traits.hpp"

namespace edgematch::detail {

struct FoundDevice {
  cl::Device handle;
  Traits traits;
};

/// As `list_devices`.
std::vector<FoundDevice> find_devices();

/// Fills in what differs between vendors, given `traits.info`.
void apply_quirks(const cl::Device& device, Traits& traits);

/// The same for one card on two platforms. Empty if the driver does not say.
std::string hardware_address(const cl::Device& device);

}  // namespace edgematch::detail
