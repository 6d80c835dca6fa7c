// For what the host sends to a kernel, and gets back.
#pragma once

#include <cstdint>

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

inline std::uint32_t narrow(std::size_t value) { return static_cast<std::uint32_t>(value); }

/// Throws DeviceError if a device's answer fails the check.
inline void expect(bool condition, const char* what) {
  if (!condition) throw DeviceError(concat("the device gave a wrong answer: ", what));
}

}  // namespace edgematch::detail
