#include <iostream>

#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

ExitStatus run(const Console& console) {
  const auto devices = list_devices();
  const std::string advice = device_advice();
  if (console.json) {
    std::cout << format_json(devices, advice) << '\n';
  } else {
    for (const DeviceInfo& device : devices) {
      std::cout << static_cast<unsigned>(device.index) << "  " << to_string(device.kind) << "  "
                << device.name << ": " << device.compute_units << " compute units, "
                << (device.global_memory_bytes >> 20U) << " MiB, " << (device.local_memory_bytes >> 10U)
                << " KiB local (" << device.platform << ", " << device.driver << ")\n";
    }
  }
  std::cerr << advice;
  return devices.empty() ? device_or_disk_failure : finished;
}

}  // namespace

void add_devices(CommandLine& line) { line.verb("devices", run, "List the OpenCL devices", "devices"); }

}  // namespace cli
