#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/export.hpp"

namespace edgematch {

/// A device's place in `list_devices()`, from 0.
enum class DeviceIndex : std::uint32_t {};
enum class DeviceKind { gpu, cpu, other };

struct DeviceInfo {
  DeviceIndex index{};
  DeviceKind kind = DeviceKind::other;
  std::string name{};
  std::string vendor{};
  std::string platform{};
  std::string driver{};
  unsigned compute_units = 0;
  std::uint64_t global_memory_bytes = 0;
  std::size_t local_memory_bytes = 0;
  std::size_t max_group_size = 0;
};

/// A device that a driver offers, but that no search will use.
struct SkippedDevice {
  std::string name{};
  std::string platform{};
  std::string driver{};
  std::string reason{};
};

/// Which devices share a search.
struct EDGEMATCH_API DeviceSelection {
  enum class Kind {
    automatic,  ///< what `$EDGEMATCH_DEVICE` names; without it, every GPU, or else the CPU
    gpu,
    cpu,
    all,
    listed,  ///< those in `indices`
  };

  Kind kind = Kind::automatic;
  std::vector<DeviceIndex> indices{};

  /// Reads `auto`, `gpu`, `cpu`, `all` or a list such as `0,2`.
  static DeviceSelection parse(std::string_view text);
};

/// Every usable OpenCL device, GPUs first. A GPU that two platforms offer is listed once, under its vendor's
/// own driver if that is one of them.
[[nodiscard]] EDGEMATCH_API std::vector<DeviceInfo> list_devices();
[[nodiscard]] EDGEMATCH_API std::vector<SkippedDevice> list_skipped_devices();

/// What to install or set if there is no device, or a GPU that OpenCL does not show. Otherwise empty.
[[nodiscard]] EDGEMATCH_API std::string device_advice();

[[nodiscard]] EDGEMATCH_API std::string_view to_string(DeviceKind kind);

}  // namespace edgematch
