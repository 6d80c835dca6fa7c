#pragma once

// The host's side of kernels/exact/launch.h.
#include <array>

#include "opencl/exchange.hpp"

namespace edgematch::detail {

#include "kernels/exact/launch.h"

/// In 16-bit words.
constexpr std::size_t task_size(int levels) { return round_up(TASK_PATH + levels, 8); }

/// Devices count in two 32-bit words, the low one first, since not all have 64-bit atomics.
using WideCounter = std::array<std::uint32_t, 2>;

inline WideCounter wide_counter(std::uint64_t value) { return {narrow(value), narrow(value >> 32U)}; }
inline std::uint64_t value_of(std::span<const std::uint32_t, 2> words) {
  return std::uint64_t{words[1]} << 32U | words[0];
}

}  // namespace edgematch::detail
