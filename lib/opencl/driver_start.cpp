#include "opencl/driver_start.hpp"

#include <atomic>
#include <mutex>

#include "opencl/properties.hpp"
#include "platform/environment.hpp"
#include "platform/process.hpp"

namespace edgematch::detail {

static std::atomic<std::int64_t> process_with_drivers = 0;

/// pocl takes over a dozen signals when it is first asked for its devices. Other drivers cannot be put under
/// a ban as they start: Intel's aborts, and Nvidia's may have to run a privileged helper.
static void start_pocl_apart() {
  // If there are several drivers, ocl-icd asks each for its devices at once. Only versions before 7 obey
  // this.
  set_variable_if_unset("POCL_SIGFPE_HANDLER", "0");
  std::vector<cl::Platform> platforms;
  run_restoring_signal_handlers([&] { cl::Platform::get(&platforms); });
  for (const cl::Platform& platform : platforms) {
    if (!platform.getInfo<CL_PLATFORM_NAME>().starts_with(pocl_platform)) continue;
    std::vector<cl::Device> devices;
    run_keeping_signal_handlers([&] { platform.getDevices(CL_DEVICE_TYPE_ALL, &devices); });
  }
}

void start_drivers() {
  check_not_forked();
  static std::once_flag once;
  std::call_once(once, [] {
    process_with_drivers = process_id();
    try {
      start_pocl_apart();
    } catch (const cl::Error&) {
      // The search for devices meets the same error, and deals with it.
    }
  });
}

bool is_forked_child() { return process_with_drivers != 0 && process_with_drivers != process_id(); }

void check_not_forked() {
  if (!is_forked_child()) return;
  throw DeviceError(
      "this process was forked from one that had used OpenCL, and drivers do not survive a fork. Fork before "
      "the first use of a device, or start a new process: in Python, use the start method \"spawn\"");
}

}  // namespace edgematch::detail
