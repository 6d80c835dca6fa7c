#pragma once

#include "edgematch/errors.hpp"

namespace edgematch::detail {

/// The device has no room for a buffer. Some drivers find that out only when it is first used.
class DeviceMemoryError : public DeviceError {
 public:
  using DeviceError::DeviceError;
};

}  // namespace edgematch::detail
