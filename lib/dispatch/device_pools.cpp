#include "dispatch/device_pools.hpp"

namespace edgematch::detail {

DevicePools::DevicePools(const SolverOptions& options, std::vector<TuningEntry> stored_tunings)
    : options_(options), stored_tunings_(std::move(stored_tunings)) {
  // Later pools get these devices, even if the environment has changed by then.
  options_.devices = {DeviceSelection::Kind::listed};
  for (const Device& device : idle_.emplace_back(options, stored_tunings_).devices) {
    devices_.push_back(device.traits().info);
    options_.devices.indices.push_back(devices_.back().index);
  }
}

DevicePools::Loan::Loan(DevicePools& pools) : pools_(pools) {
  const std::lock_guard lock(pools.mutex_);
  if (pools.idle_.empty()) pools.idle_.emplace_back(pools.options_, pools.stored_tunings_);
  held_.splice(held_.end(), pools.idle_, pools.idle_.begin());
}

DevicePools::Loan::~Loan() {
  const std::lock_guard lock(pools_.mutex_);
  pools_.idle_.splice(pools_.idle_.begin(), held_);
}

}  // namespace edgematch::detail
