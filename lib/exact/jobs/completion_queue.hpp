#pragma once

// The partial boards that wait for a device. Those that fill the same squares are nodes of one tree, whose
// first levels are those squares, and are searched together.
#include <deque>
#include <future>

#include "dispatch/dispatcher.hpp"
#include "edgematch/solver.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {

/// What the boards that fill the same squares share.
struct CompletionPlan {
  explicit CompletionPlan(Plan own) : plan(std::move(own)) {}

  Plan plan;
  /// When a device last finished some of those boards.
  std::atomic<Dispatcher::Clock::time_point> last_finished{};
};

struct WaitingBoard {
  std::shared_ptr<CompletionPlan> shared;
  Path path;
  /// Empty for a board that has its answer, and only gets the devices ready for others.
  std::optional<std::size_t> index;
};

class CompletionQueue {
 public:
  using Deliver = std::function<void(const std::vector<Completion>&)>;

  /// No device is used until a board is added.
  CompletionQueue(DevicePool& pool, Dispatcher& dispatcher, std::size_t boards_each, Deliver deliver);
  CompletionQueue(const CompletionQueue&) = delete;
  CompletionQueue& operator=(const CompletionQueue&) = delete;
  /// Stops the devices.
  ~CompletionQueue();

  /// Waits while the queue is full. Returns false if the devices have stopped, or all failed.
  bool add(WaitingBoard board);
  /// Returns when every board is delivered, or the devices have stopped. Rethrows what they threw.
  void finish();

 private:
  class CompletionWorker;

  [[nodiscard]] bool has_ended() const { return devices_.wait_for(Seconds{}) == std::future_status::ready; }
  /// Takes the first waiting board, and others of its plan, up to `most`.
  std::vector<WaitingBoard> take(std::size_t most);

  DevicePool& pool_;
  Dispatcher& dispatcher_;
  std::size_t boards_each_;
  Deliver deliver_;
  std::mutex mutex_;
  std::condition_variable taken_;
  std::deque<WaitingBoard> waiting_;
  std::future<void> devices_;
};

}  // namespace edgematch::detail
