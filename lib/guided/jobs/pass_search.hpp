#pragma once

// What `maximize` and a guided `solve` share: devices walk the chunks of ever wider passes, and a ledger
// records those that are finished. What becomes of the boards is the caller's business.
#include "dispatch/dispatcher.hpp"
#include "edgematch/solver.hpp"
#include "guided/jobs/pass_queue.hpp"
#include "guided/kernel/pass_walker.hpp"
#include "ledger/pass_ledger.hpp"

namespace edgematch::detail {

/// Throws InputError for options that no guided search can have.
void check_options(const RunOptions& options, std::optional<Width> width);
/// Throws InputError if the tuning names a kernel, since those are the exact search's.
void check_kernel(const DevicePool& pool);

struct PassProgress {
  /// The nodes and the time of this PassSearch alone.
  std::uint64_t nodes = 0;
  Seconds elapsed{};
  /// The pass in hand, and its estimated nodes in this shard.
  Width width{};
  double pass_nodes = 0;
  double share_done = 0;
};

/// No two hooks run at once.
struct PassHooks {
  std::function<ReportLimits(const Pass&)> report_limits;
  std::function<Next(const Pass&, std::vector<PartialBoard>&)> on_boards;
  /// Hears of each finished chunk, and of one that a stop cut off.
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

  [[nodiscard]] PassProgress progress() const;
  [[nodiscard]] double affordable_nodes();

  DevicePool& pool_;
  const GuidedPlan& plan_;
  std::optional<Width> only_width_;
  UnitRange units_;
  Dispatcher dispatcher_;
  std::optional<PassQueue> queue_;

  // Guarded by the dispatcher's lock.
  PassLedger& ledger_;
  std::uint64_t nodes_ = 0;
  /// The chunk that each worker is walking, and its nodes so far.
  std::map<const Worker*, std::pair<PassChunk, std::uint64_t>> in_flight_;
  std::shared_ptr<const Pass> latest_pass_;
  /// Nodes a second in the fastest chunk. Short ones do not fill a device.
  double best_rate_ = 0;
};

}  // namespace edgematch::detail
