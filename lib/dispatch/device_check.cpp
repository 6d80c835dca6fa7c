#include "dispatch/device_check.hpp"

#include <future>
#include <mutex>

#include "edgematch/errors.hpp"

namespace edgematch::detail {

std::vector<KernelCheck> run_checks(DevicePool& pool, const std::vector<CheckJob>& jobs,
                                    const CheckOptions& options) {
  std::vector<KernelCheck> checks(pool.devices.size() * jobs.size());
  std::mutex reporting;
  const auto check_device = [&](std::size_t index) {
    Device& device = pool.devices[index];
    for (std::size_t job = 0; job < jobs.size(); ++job) {
      KernelCheck& check = checks[index * jobs.size() + job];
      check = {device.traits().info, jobs[job].kernel, jobs[job].puzzle};
      try {
        DeviceStatistics timed;
        check.checked_nodes = jobs[job].run(pool, device, timed);
        check.layout = timed.kernel;
        check.nodes_per_second = timed.nodes.to_double() / std::max(timed.busy.count(), 1e-9);
      } catch (const Error& error) {
        check.failure = error.what();
      }
      const std::lock_guard lock(reporting);
      if (options.on_check) options.on_check(check);
    }
  };
  std::vector<std::future<void>> running(pool.devices.size());
  for (std::size_t index = 0; index < running.size(); ++index)
    running[index] = std::async(std::launch::async, check_device, index);
  for (std::future<void>& device : running) device.get();
  return checks;
}

}  // namespace edgematch::detail
