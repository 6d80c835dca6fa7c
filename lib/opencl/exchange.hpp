#pragma once

// Packing what the host sends to a kernel, and checking what it gets back.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

// OpenCL C's names, so that the host can compile the headers in kernels/.
using uchar = std::uint8_t;
using ushort = std::uint16_t;
using uint = std::uint32_t;
using ulong = std::uint64_t;

/// The contents of one kernel argument.
using Bytes = std::vector<std::byte>;

template <class Item>
Bytes bytes_of(const std::vector<Item>& items) {
  const auto view = std::as_bytes(std::span(items));
  return {view.begin(), view.end()};
}

constexpr std::size_t round_up(std::size_t value, std::size_t step) {
  return (value + step - 1) / step * step;
}

inline std::uint32_t narrow(std::uint64_t value) { return static_cast<std::uint32_t>(value); }

/// Throws DeviceError if a device's answer fails the check.
inline void expect(bool condition, const char* what) {
  if (!condition) throw DeviceError(concat("the device gave a wrong answer: ", what));
}

/// The length of the loop in kernels/shared/loop_check.cl. A compiler may peel off a pass or two.
inline constexpr std::uint32_t loop_check_rounds = 5;

/// Throws DeviceError unless `sum` is what so many work-items add up to when none has a loop cut short.
inline void expect_whole_loops(std::uint32_t sum, std::size_t work_items) {
  std::uint32_t each = 0;
  for (std::uint32_t round = 0; round < loop_check_rounds; ++round) each = 3 * each + 1;
  expect(sum == narrow(each * work_items),
         "its driver cut a kernel's loops short, as Mesa's llvmpipe does. Choose another device");
}

/// The most passes that a work-item's loops make together, by what it does.
struct LoopPasses {
  std::size_t per_launch = 0;
  std::size_t per_stretch = 0;
  std::size_t per_step = 1;
};

/// The steps that a launch may have, if the driver limits those passes. At least one.
inline unsigned most_steps(std::optional<std::size_t> loop_limit, const LoopPasses& passes,
                           std::size_t stretch) {
  if (!loop_limit) return UINT32_MAX;
  const std::size_t left = *loop_limit - std::min(passes.per_launch + passes.per_stretch, *loop_limit);
  return narrow(std::max<std::size_t>(left * stretch / (passes.per_step * stretch + passes.per_stretch), 1));
}

}  // namespace edgematch::detail
