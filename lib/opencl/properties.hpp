#pragma once

#include <array>

#include "opencl/api.hpp"
#include "opencl/traits.hpp"

namespace edgematch::detail {

inline constexpr std::string_view pocl_platform = "Portable Computing Language";

struct PciAddress {
  /// AMD's drivers do not report it.
  std::optional<cl_uint> domain;
  cl_uint bus = 0;
  cl_uint slot = 0;
};

/// What a driver says of a device. A field that it does not report is empty or 0.
struct DeviceProperties {
  cl::Device handle;
  /// The place of its platform in the loader's list.
  std::size_t platform = 0;
  DeviceInfo info{};
  Vendor vendor = Vendor::other;
  bool is_available = false;
  bool has_compiler = false;
  /// Such as "OpenCL C 1.2".
  std::string language{};
  bool shares_host_memory = false;
  std::uint64_t largest_buffer_bytes = 0;
  /// The name that the card is sold under. AMD's drivers give the chip's as the device's.
  std::string card_name{};
  std::optional<PciAddress> address{};
  std::array<cl_uchar, 16> uuid{};
  /// 86 for compute capability 8.6.
  cl_uint nvidia_capability = 0;
  cl_uint amd_wavefront = 0;

  /// False for Mesa, pocl and Microsoft's layer over Direct3D, which drive many vendors' cards.
  [[nodiscard]] bool has_vendors_driver() const;
};

/// Throws cl::Error.
DeviceProperties query_properties(const cl::Platform& platform, const cl::Device& device);

/// Adds what is known of the device's family and driver.
Traits traits_of(const DeviceProperties& device);

}  // namespace edgematch::detail
