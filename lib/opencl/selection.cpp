#include <algorithm>

#include "edgematch/errors.hpp"
#include "model/text.hpp"
#include "opencl/advice.hpp"
#include "opencl/device.hpp"
#include "platform/environment.hpp"

namespace edgematch {

using namespace detail;
using Kind = DeviceSelection::Kind;

DeviceSelection DeviceSelection::parse(std::string_view text) {
  const std::string word = lower_case(trimmed(text));
  if (word == "auto") return {};
  if (word == "gpu") return {.kind = Kind::gpu};
  if (word == "cpu") return {.kind = Kind::cpu};
  if (word == "all") return {.kind = Kind::all};
  DeviceSelection selection{.kind = Kind::listed};
  const auto items = split(word);
  for (const auto item : items) {
    const auto index = whole_number(item);
    if (index && *index <= UINT32_MAX) selection.indices.push_back(static_cast<DeviceIndex>(*index));
  }
  if (items.empty() || selection.indices.size() != items.size()) {
    throw InputError(in_quotes(text) + " names no devices: write gpu, cpu, all, or numbers such as 0,2");
  }
  return selection;
}

DeviceSelection detail::with_default(const DeviceSelection& asked) {
  if (asked.kind != Kind::automatic) return asked;
  const std::string variable = path_text(environment_path("EDGEMATCH_DEVICE"));
  if (variable.empty()) return {};
  try {
    return DeviceSelection::parse(variable);
  } catch (const InputError& error) {
    throw InputError(concat("EDGEMATCH_DEVICE: ", error.what()));
  }
}

std::vector<DeviceInfo> detail::select_from(const std::vector<DeviceInfo>& devices,
                                            const DeviceSelection& asked) {
  const DeviceSelection selection = with_default(asked);
  if (devices.empty()) throw NoDeviceError(std::string(trimmed(no_device_message({}))));
  std::vector<DeviceInfo> chosen;
  if (selection.kind == Kind::listed) {
    for (const DeviceIndex index : selection.indices) {
      const auto number = static_cast<std::size_t>(index);
      if (number >= devices.size()) {
        throw InputError(
            concat("there is no device ", number, ": the devices are 0 to ", devices.size() - 1));
      }
      chosen.push_back(devices[number]);
    }
    if (chosen.empty()) throw InputError("the list of devices is empty");
    return chosen;
  }
  // Devices are sorted by kind, so the first is a GPU if any is.
  const DeviceKind wanted = selection.kind == Kind::gpu   ? DeviceKind::gpu
                            : selection.kind == Kind::cpu ? DeviceKind::cpu
                                                          : devices.front().kind;
  std::copy_if(devices.begin(), devices.end(), std::back_inserter(chosen), [&](const DeviceInfo& device) {
    return selection.kind == Kind::all || device.kind == wanted;
  });
  if (chosen.empty()) throw NoDeviceError(std::string(trimmed(no_device_message(wanted))));
  return chosen;
}

}  // namespace edgematch
