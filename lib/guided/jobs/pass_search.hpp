#pragma once

// What `maximize` and a guided `solve` share: devices walk the chunks of ever wider passes, and a ledger
// records those that are finished. What becomes of the boards is the caller's business.
#include "dispatch/dispatcher.hpp"
#include "edgematch/solver.hpp"
#include "guided/beam/descent.hpp"
#include "guided/jobs/pass_queue.hpp"
#include "ledger/pass_ledger.hpp"

namespace edgematch::detail {

/// Throws InputError for options that no guided search can have.
void check_options(const RunOptions& options, std::optional<Width> width);
/// Throws InputError if the tuning names a kernel, since those are the exact search's.
void check_kernel(const DevicePool& pool);

/// A GPU walks a stage in about a millisecond, so other workers keep it busy while one plans. They share its
/// memory. The kernel of a depth-first pass fills a device by itself.
std::size_t workers_on(const Device& device, const GuidedPlan& plan);

struct PassProgress {
  /// The nodes and the time of this PassSearch alone.
  std::uint64_t nodes = 0;
  Seconds elapsed{};
  /// The pass in hand, and how much of this shard's part of it is done.
  Width width{};
  double share_done = 0;
  std::optional<Seconds> time_left{};
};

/// No two hooks run at once.
struct PassHooks {
  std::function<ReportLimits()> report_limits;
  std::function<Next(const std::vector<PartialBoard>&)> on_boards;
  /// Hears of each finished range of units, and of one that a stop cut off.
  std::function<void(const WorkCounts&)> on_counts;
  std::function<void(const PassProgress&)> on_progress;
};

class PassSearch {
 public:
  /// Throws InputError for options that cannot be used.
  PassSearch(DevicePool& pool, const GuidedPlan& plan, PassLedger& ledger, RunOptions options,
             std::optional<Width> only_width);

  /// Makes `run` return at once.
  void enough_found() { dispatcher_.enough_found(); }
  /// Fills in the status, the time and the devices.
  Result run(const PassHooks& hooks);

 private:
  class PassWorker;

  /// What a worker has done that is not yet recorded.
  struct Unrecorded {
    const RunningPass* pass = nullptr;
    std::uint64_t nodes = 0;
    double units = 0;
  };

  [[nodiscard]] PassProgress progress() const;
  [[nodiscard]] NodeBudget node_budget();
  /// Each is made when it is first needed.
  std::shared_ptr<const CutTree> cut_tree(const GuidedOrder& order);

  DevicePool& pool_;
  const GuidedPlan& plan_;
  std::optional<Width> only_width_;
  UnitRange units_;
  Dispatcher dispatcher_;
  std::optional<PassQueue> queue_;
  /// Set once a pass is finished that left no node out.
  std::atomic<bool> is_exhausted_ = false;
  std::mutex cut_trees_mutex_;
  std::map<const GuidedOrder*, std::shared_ptr<const CutTree>> cut_trees_;

  // Guarded by the dispatcher's lock.
  PassLedger& ledger_;
  std::uint64_t nodes_ = 0;
  std::map<const Worker*, Unrecorded> unrecorded_;
  std::shared_ptr<const RunningPass> latest_pass_;
  /// When that pass began in this run, and how much of it was done then.
  Seconds pass_started_{};
  double share_at_start_ = 0;
  /// Nodes a second in the fastest chunk. Short ones do not fill a device.
  double best_rate_ = 0;
};

}  // namespace edgematch::detail
