// Finds the devices of every installed driver.
#include "opencl/platforms.hpp"

#include <algorithm>
#include <map>
#include <mutex>

#include "platform/environment.hpp"

namespace edgematch {
namespace {

using namespace detail;

std::string tidy(const std::string& text) { return std::string(trimmed(text.substr(0, text.find('\0')))); }

FoundDevice describe(const cl::Platform& platform, const cl::Device& device) {
  const auto type = device.getInfo<CL_DEVICE_TYPE>();
  FoundDevice found{device, {}};
  found.traits.info = {.kind = (type & CL_DEVICE_TYPE_GPU) != 0   ? DeviceKind::gpu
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
  apply_quirks(device, found.traits);
  return found;
}

std::vector<cl::Platform> all_platforms() {
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error&) {
    return {};  // error -1001: no driver is installed
  }
  return platforms;
}

}  // namespace

std::vector<FoundDevice> detail::find_devices() {
  // pocl loses devices if two threads enumerate at once.
  static std::mutex enumerating;
  const std::lock_guard lock(enumerating);
  std::vector<FoundDevice> found;
  std::map<std::string, cl_platform_id> first_seen_on;
  for (const cl::Platform& platform : all_platforms()) {
    try {
      std::vector<cl::Device> devices;
      platform.getDevices(CL_DEVICE_TYPE_ALL, &devices);
      for (const cl::Device& device : devices) {
        if (device.getInfo<CL_DEVICE_AVAILABLE>() == 0 || device.getInfo<CL_DEVICE_COMPILER_AVAILABLE>() == 0)
          continue;
        FoundDevice candidate = describe(platform, device);
        const std::string address = candidate.traits.is_gpu() ? hardware_address(device) : "";
        if (!address.empty() && first_seen_on.try_emplace(address, platform()).first->second != platform())
          continue;
        found.push_back(std::move(candidate));
      }
    } catch (const cl::Error&) {
      continue;  // one broken driver must not hide the others
    }
  }
  std::stable_sort(found.begin(), found.end(), [](const FoundDevice& a, const FoundDevice& b) {
    return a.traits.info.kind < b.traits.info.kind;
  });
  for (std::size_t i = 0; i < found.size(); ++i) found[i].traits.info.index = static_cast<DeviceIndex>(i);
  return found;
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices;
  for (const FoundDevice& found : find_devices()) devices.push_back(found.traits.info);
  return devices;
}

std::string device_advice() {
  const auto devices = find_devices();
  std::string advice;
  if (devices.empty()) {
    advice =
        "No OpenCL device was found. On Debian or Ubuntu, install a driver:\n"
        "  any CPU     apt install pocl-opencl-icd\n"
        "  Nvidia GPU  apt install nvidia-opencl-icd (on Ubuntu it comes with the driver)\n"
        "  AMD GPU     apt install mesa-opencl-icd, or AMD's rocm-opencl-runtime\n"
        "  Intel GPU   apt install intel-opencl-icd\n";
  }
  if (has_nvidia_driver() && std::none_of(devices.begin(), devices.end(), [](const FoundDevice& found) {
        return found.traits.vendor == Vendor::nvidia;
      })) {
    advice +=
        "There is an Nvidia GPU that OpenCL does not show, as is common in containers. Register its driver:\n"
        "  mkdir -p /etc/OpenCL/vendors && echo libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd\n"
        "or set OCL_ICD_FILENAMES=libnvidia-opencl.so.1\n";
  }
  return advice;
}

}  // namespace edgematch
