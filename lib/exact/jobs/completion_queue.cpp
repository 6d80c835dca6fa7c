#include "exact/jobs/completion_queue.hpp"

#include "exact/jobs/board_lister.hpp"
#include "exact/jobs/stored_tunings.hpp"
#include "exact/subtree_search.hpp"

namespace edgematch::detail {

class CompletionQueue::CompletionWorker : public Worker {
 public:
  CompletionWorker(CompletionQueue& queue, Device& device, DeviceStatistics& statistics)
      : queue_(queue), device_(device), statistics_(statistics), earlier_(statistics) {}

  bool take() override {
    const double size = sizer_.size_for(exact::completion_chunk_time);
    boards_ = queue_.take(static_cast<std::size_t>(std::clamp(size, 1.0, double{TaskPool::most_subtrees})));
    return !boards_.empty();
  }

  void run() override {
    if (boards_.front().shared != shared_) start_plan();
    const Plan& plan = shared_->plan;
    completions_.assign(boards_.size(), {});
    std::vector<Path> roots;
    for (const WaitingBoard& board : boards_) roots.push_back(board.path);
    // Devices do not search a tree's first level. A board with no piece comes alone.
    const bool is_empty = plan.spec.given == 0;
    if (is_empty) {
      roots.clear();
      plan.tree.for_each_child({}, plan.tree.state_after({}), [&](Move move) { roots.push_back({move}); });
      completions_.front().nodes = roots.size();
    }
    const auto completion_of = [&](std::size_t root) -> Completion& {
      return completions_[is_empty ? 0 : root];
    };
    const auto keep_boards = [&](const std::vector<Leaf>& leaves) {
      for (const Leaf& leaf : leaves) {
        auto& boards = completion_of(leaf.subtree).boards;
        if (boards.size() < queue_.boards_each_)
          check_board(plan.problem, boards.emplace_back(plan.symmetries.board(leaf.path)));
      }
    };
    const auto keep_going = [&](std::uint64_t, Seconds busy) {
      return !queue_.dispatcher_.should_stop() &&
             (boards_.size() == 1 || busy < exact::longest_completion_chunk);
    };
    const RunOutcome outcome = search_->run(std::move(roots), {keep_boards, keep_going});
    for (std::size_t root = 0; root < outcome.counts.subtrees.size(); ++root) {
      completion_of(root).nodes += outcome.counts.subtrees[root].nodes;
      completion_of(root).solutions += outcome.counts.subtrees[root].leaves;
    }
    finished_ = outcome.finished;
    const auto size = static_cast<double>(boards_.size());
    finished_ ? sizer_.finished(size, outcome.busy) : sizer_.gave_up(size);
  }

  bool record() override {
    search_->describe(own_);
    std::vector<Completion> answers;
    for (std::size_t i = 0; finished_ && i < boards_.size(); ++i) {
      if (!boards_[i].index) continue;
      ++own_.units;
      own_.nodes += completions_[i].nodes;
      answers.emplace_back(std::move(completions_[i])).index = boards_[i].index.value();
    }
    statistics_ = earlier_;
    add_statistics(statistics_, own_);
    if (finished_) shared_->last_finished = Dispatcher::Clock::now();
    if (!answers.empty()) queue_.deliver_(answers);
    return finished_;
  }

  /// Boards that took more than their share of the nodes go last.
  void give_back() override {
    Count nodes;
    for (const Completion& completion : completions_) nodes += completion.nodes;
    completions_.resize(boards_.size());
    const std::lock_guard lock(queue_.mutex_);
    for (std::size_t i = boards_.size(); i-- > 0;) {
      const bool is_hard = completions_[i].nodes * boards_.size() > nodes;
      queue_.waiting_.insert(is_hard ? queue_.waiting_.end() : queue_.waiting_.begin(),
                             std::move(boards_[i]));
    }
  }

 private:
  void start_plan() {
    add_statistics(earlier_, std::exchange(own_, {}));
    search_.reset();
    shared_ = boards_.front().shared;
    DevicePool& pool = queue_.pool_;
    // The kernels' self-test searches below the first board.
    search_.emplace(device_, SubtreeSearchSetup{pool.sources,
                                                shared_->plan,
                                                {.collect = queue_.boards_each_ > 0},
                                                tunings_for(pool, statistics_.device, shared_->plan.tree),
                                                boards_.front().path});
  }

  CompletionQueue& queue_;
  Device& device_;
  DeviceStatistics& statistics_;
  /// The statistics of earlier plans, and of the current plan.
  DeviceStatistics earlier_;
  DeviceStatistics own_;
  std::shared_ptr<CompletionPlan> shared_;
  std::optional<SubtreeSearch> search_;
  ChunkSizer sizer_{exact::least_subtrees};
  std::vector<WaitingBoard> boards_;
  std::vector<Completion> completions_;
  bool finished_ = false;
};

CompletionQueue::CompletionQueue(DevicePool& pool, Dispatcher& dispatcher, std::size_t boards_each,
                                 Deliver deliver)
    : pool_(pool), dispatcher_(dispatcher), boards_each_(boards_each), deliver_(std::move(deliver)) {}

CompletionQueue::~CompletionQueue() {
  if (!devices_.valid()) return;
  dispatcher_.enough_found();
  devices_.wait();
}

bool CompletionQueue::add(WaitingBoard board) {
  if (!devices_.valid()) {
    dispatcher_.expect_work(true);
    devices_ = std::async(std::launch::async, [this] {
      dispatcher_.run([this](Device& device, DeviceStatistics& statistics) {
        return std::make_unique<CompletionWorker>(*this, device, statistics);
      });
    });
  }
  std::unique_lock lock(mutex_);
  // Nothing signals a stop, so the wait is short.
  while (waiting_.size() >= 2 * TaskPool::most_subtrees && !has_ended())
    taken_.wait_for(lock, std::chrono::milliseconds(20));
  const bool was_empty = waiting_.empty();
  waiting_.push_back(std::move(board));
  lock.unlock();
  if (was_empty) dispatcher_.expect_work(true);
  return !has_ended();
}

void CompletionQueue::finish() {
  if (!devices_.valid()) return;
  {
    const std::lock_guard lock(mutex_);
    std::erase_if(waiting_, [](const WaitingBoard& board) { return !board.index; });
  }
  dispatcher_.expect_work(false);
  devices_.get();
}

std::vector<WaitingBoard> CompletionQueue::take(std::size_t most) {
  const std::lock_guard lock(mutex_);
  if (waiting_.empty()) return {};
  const std::shared_ptr<CompletionPlan> shared = waiting_.front().shared;
  if (shared->plan.spec.given == 0) most = 1;
  auto end = waiting_.begin();
  for (std::size_t found = 0; end != waiting_.end() && found < most; ++end)
    found += end->shared == shared ? 1 : 0;
  const auto others = std::stable_partition(
      waiting_.begin(), end, [&](const WaitingBoard& board) { return board.shared == shared; });
  std::vector boards(std::make_move_iterator(waiting_.begin()), std::make_move_iterator(others));
  waiting_.erase(waiting_.begin(), others);
  taken_.notify_all();
  return boards;
}

}  // namespace edgematch::detail
