// Finds the devices of every installed driver, and leaves out those that a search cannot or should not use.
#include "opencl/platforms.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "opencl/driver_start.hpp"

namespace edgematch {
namespace {

using namespace detail;

std::vector<cl::Platform> all_platforms() {
  std::vector<cl::Platform> platforms;
  try {
    cl::Platform::get(&platforms);
  } catch (const cl::Error&) {
    return {};  // error -1001: no driver is installed
  }
  return platforms;
}

std::vector<DeviceProperties> all_devices() {
  start_drivers();
  // pocl loses devices if two threads enumerate at once.
  static std::mutex enumerating;
  const std::lock_guard lock(enumerating);
  std::vector<DeviceProperties> found;
  const auto platforms = all_platforms();
  for (std::size_t platform = 0; platform < platforms.size(); ++platform) {
    try {
      std::vector<cl::Device> devices;
      platforms[platform].getDevices(CL_DEVICE_TYPE_ALL, &devices);
      for (const cl::Device& device : devices)
        found.emplace_back(query_properties(platforms[platform], device)).platform = platform;
    } catch (const cl::Error&) {
      continue;  // one broken driver must not hide the others
    }
  }
  return found;
}

/// Empty if the kernels can run on the device.
std::string defect_of(const DeviceProperties& device) {
  if (!device.is_available) return "its driver says that it is not available";
  if (!device.has_compiler) return "its driver has no compiler";
  // OpenCL 1.0 has no query for the language.
  const std::string language = device.language.empty() ? "OpenCL C 1.0" : device.language;
  if (language.starts_with("OpenCL C 1.0") || language.starts_with("OpenCL C 1.1"))
    return "its driver has only " + language + ", and the kernels need 1.2";
  return "";
}

/// Goes by the best evidence that both drivers give. Mesa puts words of its own around a card's name.
bool is_same_card(const DeviceProperties& kept, const DeviceProperties& other) {
  if (kept.vendor != other.vendor || kept.info.kind != DeviceKind::gpu || other.info.kind != DeviceKind::gpu)
    return false;
  if (kept.address && other.address) {
    const PciAddress& a = *kept.address;
    const PciAddress& b = *other.address;
    return a.bus == b.bus && a.slot == b.slot && (!a.domain || !b.domain || a.domain == b.domain);
  }
  if (kept.uuid == other.uuid && kept.uuid != decltype(kept.uuid){}) return true;
  const std::string name = lower_case(kept.card_name);
  const std::string other_name = lower_case(other.card_name);
  return other_name == name || other_name.find(name + " (") != std::string::npos;
}

/// For each device, why it is skipped, or nothing. A card goes to its vendor's driver if it can.
std::vector<std::string> reasons_to_skip(const std::vector<DeviceProperties>& devices) {
  std::vector<std::string> reasons(devices.size());
  struct Card {
    const DeviceProperties* device;
    /// One platform shows a card only once, so two like cards stay two.
    std::set<std::size_t> platforms;
  };
  std::vector<Card> cards;
  for (const bool by_vendor : {true, false}) {
    for (std::size_t i = 0; i < devices.size(); ++i) {
      const DeviceProperties& device = devices[i];
      if (device.has_vendors_driver() != by_vendor) continue;
      reasons[i] = defect_of(device);
      if (!reasons[i].empty()) continue;
      const auto same = std::find_if(cards.begin(), cards.end(), [&](const Card& card) {
        return !card.platforms.contains(device.platform) && is_same_card(*card.device, device);
      });
      if (same == cards.end()) {
        cards.push_back({&device, {device.platform}});
      } else {
        same->platforms.insert(device.platform);
        const DeviceInfo& kept = same->device->info;
        reasons[i] = concat("the same card is used through ", kept.platform, ", driver ", kept.driver);
      }
    }
  }
  return reasons;
}

}  // namespace

FoundDevices detail::find_devices() {
  const auto devices = all_devices();
  const auto reasons = reasons_to_skip(devices);
  FoundDevices found;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    const DeviceInfo& info = devices[i].info;
    if (reasons[i].empty()) {
      found.usable.push_back(devices[i]);
    } else {
      found.skipped.push_back({info.name, info.platform, info.driver, reasons[i]});
    }
  }
  std::stable_sort(found.usable.begin(), found.usable.end(),
                   [](const auto& a, const auto& b) { return a.info.kind < b.info.kind; });
  for (std::size_t i = 0; i < found.usable.size(); ++i)
    found.usable[i].info.index = static_cast<DeviceIndex>(i);
  return found;
}

std::vector<DeviceInfo> list_devices() {
  std::vector<DeviceInfo> devices;
  for (const DeviceProperties& device : find_devices().usable) devices.push_back(device.info);
  return devices;
}

std::vector<SkippedDevice> list_skipped_devices() { return find_devices().skipped; }

}  // namespace edgematch
