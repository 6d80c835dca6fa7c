#pragma once

// The host's view of the structures in kernels/launch.cl, where the fields are explained.
#include <array>
#include <cstdint>

namespace edgematch::detail {

enum TaskField { task_tag, task_floor, task_depth, task_path };

/// In 16-bit words.
constexpr std::size_t task_size(int levels) {
  return static_cast<std::size_t>(task_path + levels + 7) / 8 * 8;
}

struct LaunchParams {
  std::uint32_t serial = 0;
  std::uint32_t levels = 0;
  std::uint32_t colours = 0;
  std::uint32_t task_size = 0;
  std::uint32_t tasks = 0;
  std::uint32_t steps = 0;
  std::uint32_t stretch = 0;
  std::uint32_t spare = 0;
  std::uint32_t leaf_room = 0;
  std::uint32_t restart = 0;
  std::uint32_t check_rounds = 0;
};

struct WideCounter {
  std::uint32_t low = 0;
  std::uint32_t high = 0;

  static WideCounter of(std::uint64_t value) {
    return {static_cast<std::uint32_t>(value), static_cast<std::uint32_t>(value >> 32U)};
  }
  [[nodiscard]] std::uint64_t value() const { return std::uint64_t{high} << 32U | low; }
};

struct LaunchReport {
  std::uint32_t serial = 0;
  std::uint32_t taken = 0;
  std::uint32_t written = 0;
  std::uint32_t growth = 0;
  std::uint32_t leaves = 0;
  std::uint32_t idle = 0;
  std::uint32_t holding = 0;
  std::uint32_t loop_check = 0;
  std::uint32_t longest = 0;
  WideCounter busy;
  WideCounter nodes;
};

struct Control {
  LaunchParams params;
  LaunchReport report;
};

}  // namespace edgematch::detail
