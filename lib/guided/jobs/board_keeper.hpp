#pragma once

// The best boards of one call of `maximize`. It runs searches of the whole problem or of its parts, and every
// better board that they find goes to the ledger at once, and then to the caller.
#include "guided/jobs/pass_search.hpp"
#include "ledger/best_boards.hpp"
#include "ledger/look_set.hpp"
#include "ledger/target_forecast.hpp"

namespace edgematch::detail {

struct TargetForecast {
  int target = 0;
  std::optional<TimeForecast> time{};
};

class BoardKeeper {
 public:
  /// The keeper refers to its arguments, which must outlive it.
  BoardKeeper(DevicePool& pool, const GuidedPlan& whole, const MaximizeOptions& options);

  /// Takes up what the ledger holds, and calls `search`.
  void with_ledger(const std::function<void()>& search);

  /// Throws InputError unless the board is one of the whole problem.
  void offer(const Board& board);
  /// Throws InputError if the pieces cannot fill the plan's squares.
  void search_on_host(const GuidedPlan& plan, Seed seed, Width width);
  /// Runs the plan's passes, or its proof up to the first better board. It ends early once no fault is left,
  /// unless it keeps boards.
  Result search(const GuidedPlan& plan, Seed seed, std::optional<Seconds> time_limit);

  [[nodiscard]] bool empty() const { return best_.empty(); }
  [[nodiscard]] Standings standings() const { return best_.standings(); }
  [[nodiscard]] std::uint64_t kept() const { return kept_.size(); }
  /// Of the best boards, the one that came last.
  [[nodiscard]] const Board& latest() const { return latest_; }
  /// The best board's joins or pieces, as the goal counts.
  [[nodiscard]] int measure() const;
  /// The best board's faults on the squares that this plan refills.
  [[nodiscard]] int faults_in(const GuidedPlan& plan) const { return plan.faultless - measure(); }
  [[nodiscard]] bool has_met_target() const;
  /// How long these devices should take to the caller's target, or else to beat the best board.
  [[nodiscard]] TargetForecast forecast() const;
  /// The order of the whole problem that gave the best board.
  [[nodiscard]] const GuidedOrder& best_order() const { return *best_order_; }

  /// The time so far, without the first search's compiling.
  [[nodiscard]] Seconds elapsed() const {
    return Dispatcher::Clock::now() - started_ - uncounted_.value_or(Seconds{});
  }
  [[nodiscard]] const std::vector<DeviceStatistics>& devices() const { return devices_; }
  /// Tells the caller how things stand between searches.
  void report_progress() { report_progress(false, {}); }

 private:
  [[nodiscard]] ReportLimits report_limits(const GuidedPlan& plan) const;
  void accept(const std::vector<PartialBoard>& nodes);
  /// Finishes a node on the host. Returns false if no way to fill its squares is left.
  bool finish(const PartialBoard& node, Width width);
  void keep(const PassShape& shape, std::vector<ScoredBoard> boards);
  /// True if the board is one for `on_kept`, which has not had it.
  bool is_new_to_keep(const ScoredBoard& entry);
  /// Returns true if one of the boards is better than any before.
  bool keep(std::vector<ScoredBoard> boards);
  void announce() const;
  void report_progress(bool is_proof, const PassProgress& now);

  DevicePool& pool_;
  const GuidedPlan& whole_;
  const MaximizeOptions& options_;
  PassLedger ledger_;
  BestBoards best_;
  RecentLooks kept_{MaximizeOptions::remembered_boards};
  Board latest_;
  const GuidedOrder* best_order_;
  /// The most levels that a device's board has filled.
  int deepest_ = 0;
  Dispatcher::Clock::time_point started_ = Dispatcher::Clock::now();
  std::optional<Seconds> uncounted_;
  Seconds last_report_{};
  std::vector<DeviceStatistics> devices_;
};

/// The caller's time limit, or the default one if nothing else would end the search.
std::optional<Seconds> time_limit_of(const MaximizeOptions& options);

}  // namespace edgematch::detail
