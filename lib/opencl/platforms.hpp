#pragma once

#include <vector>

#include "opencl/properties.hpp"

namespace edgematch::detail {

struct FoundDevices {
  /// As `list_devices`.
  std::vector<DeviceProperties> usable;
  std::vector<SkippedDevice> skipped;
};

FoundDevices find_devices();

}  // namespace edgematch::detail
