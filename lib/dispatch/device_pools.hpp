#pragma once

#include <list>
#include <mutex>

#include "dispatch/device_pool.hpp"

namespace edgematch::detail {

/// A pool serves one search at a time, so a Solver opens its devices again for each call that overlaps
/// another.
class DevicePools {
 public:
  DevicePools(const SolverOptions& options, std::vector<TuningEntry> stored_tunings);

  [[nodiscard]] const std::vector<DeviceInfo>& devices() const { return devices_; }

  /// Holds the idle pool that was used last, which is the likeliest to have the kernels, or else a new one.
  class Loan {
   public:
    explicit Loan(DevicePools& pools);
    Loan(const Loan&) = delete;
    Loan& operator=(const Loan&) = delete;
    ~Loan();

    DevicePool& operator*() { return held_.front(); }

   private:
    DevicePools& pools_;
    std::list<DevicePool> held_;
  };

 private:
  SolverOptions options_;
  std::vector<TuningEntry> stored_tunings_;
  std::vector<DeviceInfo> devices_;
  std::mutex mutex_;
  std::list<DevicePool> idle_;
};

}  // namespace edgematch::detail
