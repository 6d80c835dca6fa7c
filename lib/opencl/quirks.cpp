// Everything that differs between vendors and drivers.
#include <array>

#include "opencl/platforms.hpp"

namespace edgematch::detail {
namespace {

constexpr std::size_t kib = 1024;
constexpr cl_device_info nvidia_capability_major = 0x4000;
constexpr cl_device_info nvidia_capability_minor = 0x4001;
constexpr cl_device_info pci_bus_info = 0x410F;
constexpr cl_device_info device_uuid = 0x106A;

bool has_extension(const cl::Device& device, std::string_view name) {
  return device.getInfo<CL_DEVICE_EXTENSIONS>().find(name) != std::string::npos;
}

template <class Value>
Value query(const cl::Device& device, cl_device_info name) {
  Value value{};
  device.getInfo(name, &value);
  return value;
}

Vendor vendor_of(const cl::Device& device) {
  switch (device.getInfo<CL_DEVICE_VENDOR_ID>()) {
    case 0x10DE:
      return Vendor::nvidia;
    case 0x1002:
      return Vendor::amd;
    case 0x8086:
      return Vendor::intel;
    default:
      return Vendor::other;
  }
}

/// Nvidia reports 48 KiB of local memory on every card, though recent drivers grant nearly all of a unit's.
void apply_nvidia(const cl::Device& device, Traits& traits) {
  if (!has_extension(device, "cl_nv_device_attribute_query")) return;
  const auto major = query<cl_uint>(device, nvidia_capability_major);
  const auto capability = 10 * major + query<cl_uint>(device, nvidia_capability_minor);
  struct Model {
    cl_uint capability;
    std::size_t local_kib;
    std::size_t lanes;
  };
  constexpr std::array<Model, 7> models{{{50, 64, 2048},
                                         {70, 96, 2048},
                                         {75, 64, 1024},
                                         {80, 164, 2048},
                                         {86, 100, 1536},
                                         {90, 228, 2048},
                                         {120, 100, 1536}}};
  for (const Model& model : models) {
    if (capability < model.capability) break;
    traits.unit_local_bytes = model.local_kib * kib;
    traits.unit_lanes = model.lanes;
  }
  traits.group_overhead_bytes = major >= 8 ? kib : 0;
  if (major >= 7) traits.possible_local_bytes = traits.unit_local_bytes - traits.group_overhead_bytes;
}

}  // namespace

void apply_quirks(const cl::Device& device, Traits& traits) {
  traits.vendor = vendor_of(device);
  traits.largest_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>();
  traits.possible_local_bytes = traits.unit_local_bytes = traits.info.local_memory_bytes;
  traits.largest_group = traits.info.max_group_size;
  traits.unit_lanes = 1024;
  if (!traits.is_gpu()) {
    // pocl overflows its stack with big groups.
    traits.unit_lanes = traits.largest_group = std::min<std::size_t>(traits.largest_group, 64);
  } else if (traits.vendor == Vendor::nvidia) {
    apply_nvidia(device, traits);
  } else if (traits.vendor == Vendor::intel) {
    // Intel counts each execution unit, and eight or more of them share the local memory.
    traits.unit_local_bytes /= 8;
    traits.unit_lanes = 112;
  }
}

std::string hardware_address(const cl::Device& device) {
  std::string address;
  const auto append = [&](cl_device_info name) {
    std::array<cl_uint, 4> words{};
    if (clGetDeviceInfo(device(), name, sizeof words, words.data(), nullptr) != CL_SUCCESS) return;
    for (const cl_uint word : words) address += concat(word, ":");
  };
  if (has_extension(device, "cl_khr_device_uuid")) append(device_uuid);
  if (address.empty() && has_extension(device, "cl_khr_pci_bus_info")) append(pci_bus_info);
  return address == "0:0:0:0:" ? "" : address;
}

}  // namespace edgematch::detail
