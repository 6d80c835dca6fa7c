#include "dispatch/dispatcher.hpp"

#include <cmath>
#include <thread>

#include "edgematch/errors.hpp"
#include "model/interrupted.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

void check_time_limit(std::optional<Seconds> limit) {
  if (limit && !(limit->count() >= 0)) throw InputError("the time limit must not be negative");
}

Dispatcher::Dispatcher(DevicePool& pool, RunOptions options) : pool_(pool), options_(std::move(options)) {
  check_time_limit(options_.time_limit);
  for (const Device& device : pool.devices) statistics_.push_back({.device = device.traits().info});
}

void add_statistics(DeviceStatistics& sum, const DeviceStatistics& more) {
  const Seconds searching = sum.busy * sum.lane_utilisation + more.busy * more.lane_utilisation;
  sum.units += more.units;
  sum.launches += more.launches;
  sum.nodes += more.nodes;
  sum.busy += more.busy;
  sum.audited += more.audited;
  sum.lane_utilisation = sum.busy > Seconds{} ? searching / sum.busy : 0;
  if (!more.kernel.empty()) sum.kernel = more.kernel;
  if (!more.failure.empty()) sum.failure = more.failure;
}

void add_statistics(std::vector<DeviceStatistics>& sum, const std::vector<DeviceStatistics>& more) {
  for (std::size_t index = 0; index < more.size(); ++index) add_statistics(sum.at(index), more[index]);
}

double busy_share(const std::vector<DeviceStatistics>& devices, Seconds time) {
  Seconds busy{};
  for (const DeviceStatistics& device : devices) busy += device.busy / static_cast<double>(devices.size());
  return time > Seconds{} ? std::min(busy / time, 1.0) : 0;
}

void Dispatcher::expect_work(bool may_come) {
  const std::lock_guard queue(queue_mutex_);
  expects_work_ = may_come;
  chunk_released_.notify_all();
}

void Dispatcher::start_clock() {
  Clock::time_point never{};
  started_.compare_exchange_strong(never, Clock::now());
}

void Dispatcher::run_on_the_clock(const std::function<void()>& work) {
  start_clock();
  work();
  spent_before_ = elapsed();
  started_ = Clock::time_point{};
}

Seconds Dispatcher::elapsed() const {
  const auto started = started_.load();
  return spent_before_ + (started == Clock::time_point{} ? Seconds{} : Clock::now() - started);
}

std::optional<Seconds> Dispatcher::time_left() const {
  return options_.time_limit ? std::optional(*options_.time_limit - elapsed()) : std::nullopt;
}

Seconds Dispatcher::chunk_time(Seconds usual, bool has_ledger) const {
  if (!options_.time_limit || !has_ledger) return usual;
  const Seconds least = std::clamp(*options_.time_limit / 8, shortest_chunk, usual / 4);
  return std::clamp((*options_.time_limit - elapsed()) / 2, least, usual);
}

void Dispatcher::warn(const std::string& message) const {
  if (options_.on_warning) options_.on_warning(message);
}

bool Dispatcher::should_stop() const {
  return broken_ || enough_found_ || options_.stop.stop_requested() ||
         (options_.time_limit && elapsed() >= *options_.time_limit);
}

bool Dispatcher::take_chunk(Worker& worker) {
  std::unique_lock queue(queue_mutex_);
  while (!should_stop()) {
    if (worker.take()) {
      ++chunks_out_;
      return true;
    }
    if (chunks_out_ == 0 && !expects_work_) break;
    // Another worker may yet give its chunk back. Nothing signals a stop, so the wait is short.
    chunk_released_.wait_for(queue, std::chrono::milliseconds(20));
  }
  return false;
}

void Dispatcher::release_chunk(Worker& worker, bool finished) {
  const std::lock_guard queue(queue_mutex_);
  --chunks_out_;
  if (!finished) worker.give_back();
  chunk_released_.notify_all();
}

void Dispatcher::run_chunks(Worker& worker, const DeviceStatistics& statistics) {
  const auto is_dropped = [&] {
    const auto guard = lock();
    return !statistics.failure.empty();
  };
  while (!is_dropped() && take_chunk(worker)) {
    bool finished = false;
    try {
      worker.run();
      const auto guard = lock();
      finished = worker.record();
    } catch (...) {
      release_chunk(worker, false);
      throw;
    }
    release_chunk(worker, finished);
  }
}

void Dispatcher::run_device(const MakeWorker& make_worker, std::size_t index) {
  DeviceStatistics& statistics = statistics_[index];
  try {
    try {
      run_chunks(*make_worker(pool_.devices[index], statistics), statistics);
    } catch (const Interrupted&) {
      // A stop was due while the worker was cutting a chunk.
    } catch (const DeviceError& error) {
      const auto guard = lock();
      if (statistics.failure.empty()) {
        statistics.failure = error.what();
        failures_.push_back(std::current_exception());
        if (failures_.size() < statistics_.size())
          warn(concat("dropped ", statistics.device.name,
                      ", and gave its work to the others: ", error.what()));
      }
    }
  } catch (...) {
    const auto guard = lock();
    if (!fatal_) fatal_ = std::current_exception();
    broken_ = true;
  }
  const auto guard = lock();
  --running_;
  ended_.notify_all();
}

void Dispatcher::run(const MakeWorker& make_worker, const std::function<void()>& report_progress,
                     const std::function<std::size_t(const Device&)>& workers_on) {
  std::vector<std::jthread> threads;
  try {
    auto guard = lock();
    for (std::size_t index = 0; index < statistics_.size(); ++index) {
      for (std::size_t left = workers_on ? workers_on(pool_.devices[index]) : 1; left > 0; --left) {
        threads.emplace_back([&, index] { run_device(make_worker, index); });
        ++running_;
      }
    }
    // Unlike std::clamp, this also bounds NaN, with which the wait would never release the lock.
    const Seconds tick{std::fmin(std::fmax(options_.progress_interval.count(), 0.001), 3600)};
    while (!ended_.wait_for(guard, tick, [&] { return running_ == 0; })) {
      if (report_progress && !broken_) report_progress();
    }
  } catch (...) {
    broken_ = true;
    throw;
  }
  if (fatal_) std::rethrow_exception(fatal_);
}

void Dispatcher::conclude(Result& result, bool all_done) {
  if (!all_done && failures_.size() == statistics_.size()) std::rethrow_exception(failures_.front());
  // A callback that stopped the search may not have seen every board, even if the last chunk did finish.
  result.status = enough_found_                    ? Status::enough_found
                  : all_done                       ? Status::complete
                  : options_.stop.stop_requested() ? Status::cancelled
                                                   : Status::time_limit;
  result.whole = result.complete();
  result.seconds = elapsed();
  result.devices = statistics_;
}

}  // namespace edgematch::detail
