#pragma once

// The one loop of every search: each device takes a chunk of work, runs it and records it, until none is
// left. A device that fails is dropped, and the others redo its chunk. Only the Worker knows what a chunk
// holds.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <exception>
#include <mutex>

#include "dispatch/device_pool.hpp"
#include "dispatch/run_options.hpp"
#include "edgematch/result.hpp"

namespace edgematch::detail {

/// One device's part in a search. It holds one chunk of work at a time, and its constructor builds the
/// kernels.
class Worker {
 public:
  virtual ~Worker() = default;

  /// Takes the next chunk, and returns false if none is waiting. Only one worker at a time takes or gives
  /// back.
  virtual bool take() = 0;
  /// Searches the chunk, while the other workers search theirs.
  virtual void run() = 0;
  /// Adds the chunk's outcome to the results, under `Dispatcher::lock`. Returns false if it was not finished.
  virtual bool record() = 0;
  /// Puts back a chunk that failed or was not finished, for any worker to take.
  virtual void give_back() = 0;
};

/// Below this, the cost of starting a chunk dominates.
inline constexpr Seconds shortest_chunk{0.02};

/// Throws InputError if the limit is negative.
void check_time_limit(std::optional<Seconds> limit);

/// What an earlier part of a job leaves of its time limit.
inline std::optional<Seconds> time_left_after(std::optional<Seconds> limit, Seconds spent) {
  return limit ? std::optional(std::max(*limit - spent, Seconds{})) : std::nullopt;
}

/// Adds up the statistics of several searches that one call ran on the same devices.
void add_statistics(DeviceStatistics& sum, const DeviceStatistics& more);
void add_statistics(std::vector<DeviceStatistics>& sum, const std::vector<DeviceStatistics>& more);

/// The share of this time in which the devices searched, from 0 to 1.
double busy_share(const std::vector<DeviceStatistics>& devices, Seconds time);

/// Runs one search's workers, each on a thread of its own, and keeps its clock and its reasons to stop.
class Dispatcher {
 public:
  using Clock = std::chrono::steady_clock;
  using MakeWorker = std::function<std::unique_ptr<Worker>(Device&, DeviceStatistics&)>;

  Dispatcher(DevicePool& pool, RunOptions options);

  [[nodiscard]] const RunOptions& options() const { return options_; }
  /// Returns when the work is done or a stop is due. A worker that throws DeviceError is dropped, with a
  /// warning. Any other error stops all, and is rethrown. Progress and warnings are reported under `lock()`.
  /// Without `workers_on`, each device has one worker. Those of one device are dropped together.
  void run(const MakeWorker& make_worker, const std::function<void()>& report_progress = {},
           const std::function<std::size_t(const Device&)>& workers_on = {});
  void warn(const std::string& message) const;

  /// The clock starts when the first device is ready to search.
  void start_clock();
  /// Runs host work that comes before any device is ready, and counts its time too.
  void run_on_the_clock(const std::function<void()>& work);
  [[nodiscard]] Seconds elapsed() const;
  [[nodiscard]] std::optional<Seconds> time_left() const;

  /// How long the next chunk should take. A ledger cannot record the chunk that the time limit cuts off, so
  /// with one, chunks shrink as that limit nears.
  [[nodiscard]] Seconds chunk_time(Seconds usual, bool has_ledger) const;
  [[nodiscard]] bool should_stop() const;
  void enough_found() { enough_found_ = true; }

  /// While more work may come from outside, idle workers wait for it. Call it again whenever some has come.
  void expect_work(bool may_come);

  /// Guards shared totals, and keeps callbacks from running at once.
  [[nodiscard]] std::unique_lock<std::mutex> lock() { return std::unique_lock(mutex_); }

  /// Fills in status, time and statistics. If work is left because every device failed, throws the first
  /// failure.
  void conclude(Result& result, bool all_done);

 private:
  void run_device(const MakeWorker& make_worker, std::size_t index);
  void run_chunks(Worker& worker, const DeviceStatistics& statistics);
  bool take_chunk(Worker& worker);
  void release_chunk(Worker& worker, bool finished);

  DevicePool& pool_;
  RunOptions options_;
  std::atomic<Clock::time_point> started_{Clock::time_point{}};
  Seconds spent_before_{};
  std::atomic<bool> enough_found_ = false;
  std::atomic<bool> broken_ = false;

  // Cutting a chunk can take long, so it has a lock of its own. Take `queue_mutex_` before `mutex_`, never
  // after.
  std::mutex queue_mutex_;
  std::condition_variable chunk_released_;
  std::size_t chunks_out_ = 0;
  bool expects_work_ = false;

  std::mutex mutex_;
  std::condition_variable ended_;
  std::size_t running_ = 0;
  std::vector<DeviceStatistics> statistics_;
  std::vector<std::exception_ptr> failures_;
  std::exception_ptr fatal_;
};

}  // namespace edgematch::detail
