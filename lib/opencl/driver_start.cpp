#include "opencl/driver_start.hpp"

#include <atomic>
#include <mutex>

#include "edgematch/errors.hpp"
#include "platform/environment.hpp"
#include "platform/process.hpp"

namespace edgematch::detail {

static std::atomic<std::int64_t> process_with_drivers = 0;

void prepare_for_drivers() {
  check_not_forked();
  static std::once_flag once;
  std::call_once(once, [] {
    process_with_drivers = process_id();
    // Otherwise pocl takes over the process's signals as it starts, and hides its divisions by zero.
    set_variable_if_unset("POCL_SIGFPE_HANDLER", "0");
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
