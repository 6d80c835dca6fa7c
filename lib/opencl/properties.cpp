#include "opencl/properties.hpp"

namespace edgematch::detail {
namespace {

// Older headers lack some of these extensions' names.
constexpr cl_device_info device_uuid = 0x106A;
constexpr cl_device_info pci_bus_info = 0x410F;
constexpr cl_device_info nvidia_capability_major = 0x4000;
constexpr cl_device_info nvidia_capability_minor = 0x4001;
constexpr cl_device_info amd_topology = 0x4037;
constexpr cl_device_info amd_board_name = 0x4038;
constexpr cl_device_info amd_wavefront_width = 0x4043;

struct PciBusInfo {
  cl_uint domain, bus, slot, function;
};

struct AmdTopology {
  static constexpr cl_uint pci_express = 1;
  cl_uint type;
  std::array<cl_uchar, 17> unused;
  cl_uchar bus, slot, function;
};

/// All zero if the driver refuses, as some do for parts of an extension that they list.
template <class Value>
Value query(const cl::Device& device, cl_device_info name) {
  Value value{};
  return clGetDeviceInfo(device(), name, sizeof value, &value, nullptr) == CL_SUCCESS ? value : Value{};
}

std::string tidy(std::string_view text) { return std::string(trimmed(text.substr(0, text.find('\0')))); }

DeviceInfo query_info(const cl::Platform& platform, const cl::Device& device) {
  const auto type = device.getInfo<CL_DEVICE_TYPE>();
  return {.kind = (type & CL_DEVICE_TYPE_GPU) != 0   ? DeviceKind::gpu
                  : (type & CL_DEVICE_TYPE_CPU) != 0 ? DeviceKind::cpu
                                                     : DeviceKind::other,
          .name = tidy(device.getInfo<CL_DEVICE_NAME>()),
          .vendor = tidy(device.getInfo<CL_DEVICE_VENDOR>()),
          .platform = tidy(platform.getInfo<CL_PLATFORM_NAME>()),
          .driver = tidy(device.getInfo<CL_DRIVER_VERSION>()),
          .compute_units = device.getInfo<CL_DEVICE_MAX_COMPUTE_UNITS>(),
          .global_memory_bytes = device.getInfo<CL_DEVICE_GLOBAL_MEM_SIZE>(),
          .local_memory_bytes = device.getInfo<CL_DEVICE_LOCAL_MEM_SIZE>(),
          .max_group_size = device.getInfo<CL_DEVICE_MAX_WORK_GROUP_SIZE>()};
}

void query_extensions(const cl::Device& device, DeviceProperties& properties) {
  const std::string extensions = device.getInfo<CL_DEVICE_EXTENSIONS>();
  const auto has = [&](std::string_view name) { return extensions.find(name) != std::string::npos; };
  if (has("cl_nv_device_attribute_query")) {
    properties.nvidia_capability = 10 * query<cl_uint>(device, nvidia_capability_major) +
                                   query<cl_uint>(device, nvidia_capability_minor);
  }
  if (has("cl_amd_device_attribute_query")) {
    properties.amd_wavefront = query<cl_uint>(device, amd_wavefront_width);
    const auto name = query<std::array<char, 256>>(device, amd_board_name);
    if (name[0] != '\0') properties.card_name = tidy({name.data(), name.size()});
    if (const auto place = query<AmdTopology>(device, amd_topology); place.type == AmdTopology::pci_express)
      properties.address = PciAddress{{}, place.bus, place.slot};
  }
  if (has("cl_khr_device_uuid")) properties.uuid = query<decltype(properties.uuid)>(device, device_uuid);
  if (has("cl_khr_pci_bus_info")) {
    // Slot 0 of bus 0 is the host's bridge, so it means that the driver does not know.
    if (const auto place = query<PciBusInfo>(device, pci_bus_info); place.domain + place.bus + place.slot > 0)
      properties.address = PciAddress{place.domain, place.bus, place.slot};
  }
}

}  // namespace

bool DeviceProperties::has_vendors_driver() const {
  return info.platform != "rusticl" && info.platform != "Clover" && info.platform != "OpenCLOn12" &&
         info.platform != pocl_platform;
}

DeviceProperties query_properties(const cl::Platform& platform, const cl::Device& device) {
  // If this were nested in the initialiser below and a query threw, GCC 12 would destroy it twice.
  const DeviceInfo info = query_info(platform, device);
  DeviceProperties properties{
      .handle = device,
      .info = info,
      .vendor = static_cast<Vendor>(device.getInfo<CL_DEVICE_VENDOR_ID>()),
      .is_available = device.getInfo<CL_DEVICE_AVAILABLE>() != 0,
      .has_compiler = device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() != 0,
      .language = tidy(query<std::array<char, 256>>(device, CL_DEVICE_OPENCL_C_VERSION).data()),
      .shares_host_memory = query<cl_bool>(device, CL_DEVICE_HOST_UNIFIED_MEMORY) != 0,
      .largest_buffer_bytes = device.getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>()};
  properties.card_name = properties.info.name;
  query_extensions(device, properties);
  return properties;
}

}  // namespace edgematch::detail
