#include "solver/device_pool.hpp"

#include "exact/kernel_table.hpp"

namespace edgematch::detail {

DevicePool::DevicePool(const SolverOptions& options)
    : sources(options.kernel_folder),
      tuning(options.tuning),
      devices(open_devices(options.devices, options.hang_limit, options.memory)) {
  check_tuning(tuning);
  if (tuning == Tuning{}) tuning_file.emplace(options.tuning_file);
}

std::vector<Tuning> DevicePool::tunings_for(const Device& device, const Tree& tree) const {
  return tuning_file ? tuning_file->tunings_for(device.traits().info, tree) : std::vector{tuning};
}

double rate_of(const DevicePool& pool, double (*guess)(const DeviceInfo&)) {
  double rate = 0;
  for (const Device& device : pool.devices) rate += guess(device.traits().info);
  return rate;
}

}  // namespace edgematch::detail
