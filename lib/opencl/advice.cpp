#include "opencl/advice.hpp"

#include "opencl/platforms.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::array gpu_vendors{Vendor::nvidia, Vendor::amd, Vendor::intel};

const char* advice_for_windows(Vendor vendor) {
  switch (vendor) {
    case Vendor::nvidia:
      return "  Nvidia GPU  install the graphics driver from nvidia.com\n";
    case Vendor::amd:
      return "  AMD GPU     install the Adrenalin graphics driver from amd.com\n";
    case Vendor::intel:
      return "  Intel GPU   install the graphics driver from intel.com\n";
    default:
      return "  any CPU     install Intel's CPU Runtime for OpenCL Applications\n";
  }
}

/// Mesa's package is not named: before 23.1 it runs a Radeon only through Clover, which has OpenCL C 1.1.
const char* advice_for_linux(Vendor vendor) {
  switch (vendor) {
    case Vendor::nvidia:
      return "  Nvidia GPU  apt install nvidia-opencl-icd (on Ubuntu it comes with the driver)\n"
             "              in a container, set OCL_ICD_FILENAMES=libnvidia-opencl.so.1, or register it:\n"
             "              mkdir -p /etc/OpenCL/vendors && "
             "echo libnvidia-opencl.so.1 > /etc/OpenCL/vendors/nvidia.icd\n";
    case Vendor::amd:
      return "  AMD GPU     install rocm-opencl-runtime from AMD's repository, and join the group render\n"
             "              or, if you have rusticl from Mesa 23.1 or later, set RUSTICL_ENABLE=radeonsi\n";
    case Vendor::intel:
      return "  Intel GPU   apt install intel-opencl-icd, and join the group render\n"
             "              or, if you have Mesa's rusticl, set RUSTICL_ENABLE=iris\n";
    default:
      return "  any CPU     apt install pocl-opencl-icd\n";
  }
}

}  // namespace

std::string detail::setup_advice(Vendor vendor, OperatingSystem system) {
  return system == OperatingSystem::windows ? advice_for_windows(vendor) : advice_for_linux(vendor);
}

std::string detail::advice_for_hidden_gpus(const std::set<std::uint32_t>& installed,
                                           const std::set<Vendor>& shown, OperatingSystem system) {
  std::string advice;
  for (const Vendor vendor : gpu_vendors) {
    if (installed.contains(static_cast<std::uint32_t>(vendor)) && !shown.contains(vendor))
      advice += setup_advice(vendor, system);
  }
  return advice.empty() ? "" : "There is a GPU that OpenCL does not show. To use it:\n" + advice;
}

std::string detail::no_device_message(std::optional<DeviceKind> kind) {
  std::string message = kind ? concat("OpenCL shows no ", to_string(*kind),
                                      " device. Choose another device, or install a driver:\n")
                             : "No OpenCL device was found. Install a driver:\n";
  if (kind != DeviceKind::gpu) message += setup_advice(Vendor::other, operating_system());
  for (const Vendor vendor : gpu_vendors) {
    if (kind != DeviceKind::cpu) message += setup_advice(vendor, operating_system());
  }
  for (const SkippedDevice& device : list_skipped_devices())
    message += concat("Skipped ", device.name, " (", device.platform, "): ", device.reason, "\n");
  return message;
}

std::string device_advice() {
  const auto devices = find_devices().usable;
  if (devices.empty()) return no_device_message({});
  std::set<Vendor> shown;
  for (const DeviceProperties& device : devices) {
    if (device.info.kind == DeviceKind::gpu) shown.insert(device.vendor);
  }
  return advice_for_hidden_gpus(installed_gpu_vendors(), shown, operating_system());
}

}  // namespace edgematch
