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

/// The length of the loop in kernels/loop_check.cl. A compiler may peel off a pass or two.
inline constexpr std::uint32_t loop_check_rounds = 5;

/// Throws DeviceError unless `sum` is what so many work-items add up to when none has a loop cut short.
inline void expect_whole_loops(std::uint32_t sum, std::size_t work_items) {
  std::uint32_t each = 0;
  for (std::uint32_t round = 0; round < loop_check_rounds; ++round) each = 3 * each + 1;
  expect(sum == narrow(each * work_items),
         "its driver cut a kernel's loops short, as Mesa's llvmpipe does. Choose another device");
}

}  // namespace edgematch::detail
