#pragma once

#include <atomic>
#include <list>
#include <mutex>

#include "dispatch/device_pool.hpp"
#include "opencl/advice.hpp"
#include "opencl/driver_start.hpp"

namespace edgematch::detail {

/// A pool serves one search at a time, so a Solver opens its devices again for each call that overlaps
/// another.
class DevicePools {
 public:
  DevicePools(const SolverOptions& options, std::vector<TuningEntry> stored_tunings)
      : options_(options), stored_tunings_(std::move(stored_tunings)) {
    // Later pools get these devices, even if the environment has changed by then.
    options_.devices = {DeviceSelection::Kind::listed};
    for (const Device& device : idle_.emplace_back(options, stored_tunings_).devices)
      options_.devices.indices.push_back(devices_.emplace_back(device.traits().info).index);
    warning_ = hidden_gpu_warning(devices_, options.devices);
  }

  [[nodiscard]] const std::vector<DeviceInfo>& devices() const { return devices_; }

  void warn_of_hidden_gpu(const std::function<void(const std::string&)>& on_warning) {
    if (on_warning && !warning_.empty() && !has_warned_.exchange(true)) on_warning(warning_);
  }

  /// Lends a pool to one call: the idle pool that was used last, which is the likeliest to have the kernels,
  /// or else a new pool.
  class Loan {
   public:
    explicit Loan(DevicePools& pools) : pools_(pools) {
      check_not_forked();
      const std::lock_guard lock(pools.mutex_);
      if (pools.idle_.empty()) pools.idle_.emplace_back(pools.options_, pools.stored_tunings_);
      held_.splice(held_.end(), pools.idle_, pools.idle_.begin());
    }
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan() {
      const std::lock_guard lock(pools_.mutex_);
      pools_.idle_.splice(pools_.idle_.begin(), held_);
    }

    DevicePool& operator*() { return held_.front(); }

   private:
    DevicePools& pools_;
    std::list<DevicePool> held_;
  };

 private:
  SolverOptions options_;
  std::vector<TuningEntry> stored_tunings_;
  std::vector<DeviceInfo> devices_;
  std::string warning_;
  std::atomic<bool> has_warned_ = false;
  std::mutex mutex_;
  std::list<DevicePool> idle_;
};

}  // namespace edgematch::detail
