#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>

#include "edgematch/result.hpp"
#include "exact/subtree_search.hpp"
#include "solver/stored_tunings.hpp"

namespace edgematch::detail {

/// What a Solver keeps between searches.
struct DevicePool {
  explicit DevicePool(const SolverOptions& options);

  [[nodiscard]] std::vector<Tuning> tunings_for(const Device& device, const Tree& tree) const;

  KernelSources sources;
  Tuning tuning;
  /// Empty if `tuning` says something.
  std::optional<StoredTunings> tuning_file;
  std::vector<Device> devices;
};

/// One thread for each device, and the reasons for them all to stop.
class Dispatcher {
 public:
  using Clock = std::chrono::steady_clock;
  using Job = std::function<void(Device&, DeviceStatistics&)>;

  struct Hooks {
    /// Called under `lock()`, from the thread that called `run`.
    std::function<void()> on_tick{};
    Seconds tick{1};
    /// Called under `lock()`.
    std::function<void(const std::string&)> on_warning{};
  };

  Dispatcher(DevicePool& pool, std::stop_token stop, std::optional<Seconds> time_limit);

  /// Leaves out the devices that an earlier part of the same call dropped.
  void keep_dropped(const std::vector<DeviceStatistics>& earlier);

  /// Runs `job` for each device. One that throws DeviceError is dropped; any other error stops all, and is
  /// rethrown.
  void run(const Job& job, const Hooks& hooks);

  /// The clock starts when the first device is ready to search.
  void start_clock();
  /// Also counts the time of host work that comes before that.
  void run_on_the_clock(const std::function<void()>& work);
  [[nodiscard]] Seconds elapsed() const;
  [[nodiscard]] std::optional<Seconds> time_left() const;

  [[nodiscard]] bool should_stop() const;
  void enough_found() { enough_found_ = true; }

  /// Guards shared totals, and keeps callbacks from running at once.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

  /// Fills in status, time and statistics. If work is left because every device failed, throws the first
  /// failure.
  void conclude(Result& result, bool all_done);

 private:
  void work(const Job& job, std::size_t index, const Hooks& hooks);

  DevicePool& pool_;
  std::stop_token stop_;
  std::optional<Seconds> time_limit_;
  std::atomic<Clock::time_point> started_{Clock::time_point{}};
  Seconds spent_before_{};
  std::atomic<bool> enough_found_ = false;
  std::atomic<bool> broken_ = false;

  std::mutex mutex_;
  std::condition_variable ended_;
  std::size_t running_ = 0;
  std::vector<DeviceStatistics> statistics_;
  std::vector<std::exception_ptr> failures_;
  std::exception_ptr fatal_;
};

}  // namespace edgematch::detail
