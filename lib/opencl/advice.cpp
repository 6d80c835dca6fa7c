#include "opencl/advice.hpp"

#include <algorithm>

#include "opencl/device.hpp"
#include "opencl/platforms.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::array gpu_vendors{Vendor::nvidia, Vendor::amd, Vendor::intel};

Installation this_installation() { return {operating_system(), loader_in_use()}; }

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

/// A container is given the driver's library, but not the file that registers it.
std::string advice_for_nvidia(Installation installation) {
  if (installation.system == OperatingSystem::wsl)
    return "  Nvidia GPU  WSL2 has no Nvidia OpenCL: use edgematch's Windows build\n";
  return concat(
      "  Nvidia GPU  in a container, such as a rented GPU's, the driver only needs to be named:\n"
      "              export ",
      installation.loader == Loader::khronos ? "OCL_ICD_FILENAMES" : "OCL_ICD_VENDORS",
      "=libnvidia-opencl.so.1\n"
      "              elsewhere, apt install nvidia-opencl-icd (on Ubuntu it comes with the driver)\n");
}

/// Mesa's package is not named: before 23.1 it runs a Radeon only through Clover, which has OpenCL C 1.1.
std::string advice_for_linux(Vendor vendor, Installation installation) {
  switch (vendor) {
    case Vendor::nvidia:
      return advice_for_nvidia(installation);
    case Vendor::amd:
      return "  AMD GPU     install rocm-opencl-runtime from AMD's repository, and join the group render\n"
             "              or, if you have rusticl from Mesa 23.1 or later, set RUSTICL_ENABLE=radeonsi\n";
    case Vendor::intel:
      return "  Intel GPU   apt install intel-opencl-icd, and join the group render\n"
             "              or, if you have Mesa's rusticl, set RUSTICL_ENABLE=iris\n";
    default:
      return installation.loader == Loader::conda
                 ? "  any CPU     if the system has no driver, conda install -c conda-forge pocl\n"
                 : "  any CPU     apt install pocl-opencl-icd\n";
  }
}

/// What may hide a driver that is installed.
std::string advice_for_loader(Loader loader) {
  if (!environment_path("OCL_ICD_VENDORS").empty())
    return "  any device  OCL_ICD_VENDORS is set, and hides every driver that it does not name\n";
  if (loader != Loader::conda) return "";
  return "  any device  conda's OpenCL loader is in use, and ignores the system's drivers. Run one of "
         "these:\n"
         "              conda install -c conda-forge ocl-icd-system\n"
         "              export OCL_ICD_VENDORS=/etc/OpenCL/vendors\n";
}

}  // namespace

std::string detail::setup_advice(Vendor vendor, Installation installation) {
  if (installation.system == OperatingSystem::windows) return advice_for_windows(vendor);
  if (installation.system != OperatingSystem::other) return advice_for_linux(vendor, installation);
  return vendor == Vendor::other ? "  any CPU     install the package pocl\n" : "";
}

std::string detail::advice_for_hidden_gpus(const std::set<std::uint32_t>& installed,
                                           const std::set<Vendor>& shown, Installation installation) {
  std::string advice;
  for (const Vendor vendor : gpu_vendors) {
    if (installed.contains(static_cast<std::uint32_t>(vendor)) && !shown.contains(vendor))
      advice += setup_advice(vendor, installation);
  }
  if (advice.empty()) return "";
  return "There is a GPU that OpenCL does not show. To use it:\n" + advice_for_loader(installation.loader) +
         advice;
}

std::string detail::no_device_message(std::optional<DeviceKind> kind) {
  const Installation installation = this_installation();
  std::string message = kind ? concat("OpenCL shows no ", to_string(*kind),
                                      " device. Choose another device, or set up a driver:\n")
                             : "No OpenCL device was found. Set up a driver:\n";
  message += advice_for_loader(installation.loader);
  if (kind != DeviceKind::gpu) message += setup_advice(Vendor::other, installation);
  for (const Vendor vendor : gpu_vendors) {
    if (kind != DeviceKind::cpu) message += setup_advice(vendor, installation);
  }
  for (const SkippedDevice& device : list_skipped_devices())
    message += concat("Skipped ", device.name, " (", device.platform, "): ", device.reason, "\n");
  return message;
}

std::string detail::hidden_gpu_warning(const std::vector<DeviceInfo>& chosen, const DeviceSelection& asked) {
  const auto is_gpu = [](const DeviceInfo& device) { return device.kind == DeviceKind::gpu; };
  if (std::ranges::any_of(chosen, is_gpu) || with_default(asked).kind == DeviceSelection::Kind::cpu)
    return "";
  const std::string advice = installed_gpu_vendors().empty() ? "" : device_advice();
  return advice.empty() ? "" : concat("searching on the CPU, which is far slower. ", trimmed(advice));
}

std::string detail::advice_for_failed_build(const DeviceInfo& device, std::string_view log) {
  if (device.platform != pocl_platform || log.find("unknown target CPU") == std::string::npos) return "";
  return concat(
      "pocl ", device.driver,
      " is too old for this CPU, and can build no kernel. Use a later one, such as that of Debian 12, "
      "Ubuntu 24.04 or conda-forge, or use a GPU.\n");
}

std::string device_advice() {
  const auto devices = find_devices().usable;
  if (devices.empty()) return no_device_message({});
  std::set<Vendor> shown;
  for (const DeviceProperties& device : devices) {
    if (device.info.kind == DeviceKind::gpu) shown.insert(device.vendor);
  }
  return advice_for_hidden_gpus(installed_gpu_vendors(), shown, this_installation());
}

}  // namespace edgematch
