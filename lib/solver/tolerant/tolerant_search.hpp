#pragma once

#include <unordered_set>

#include "guided/beam_series.hpp"
#include "guided/score_plan.hpp"
#include "ledger/best_boards.hpp"
#include "solver/tolerant/round_runner.hpp"

namespace edgematch::detail {

inline Random stream_of(StintId id) {
  return Random(Random(static_cast<std::uint64_t>(id.seed)).next() + id.number);
}

/// How a tolerant hears from the rest of the search, and tells it things.
struct TolerantHooks {
  /// Called once the device's first kernel is built.
  std::function<void()> on_ready;
  /// Called after each launch, with its finished boards and its nodes.
  std::function<void(std::vector<ScoredBoard>&, std::uint64_t nodes)> on_launch;
  std::function<bool()> should_stop;
};

/// The mismatches that a round should allow for.
struct RoundLimits {
  std::optional<int> target_breaks;
  /// One fewer than the best board has.
  int better_breaks = 0;
  Seconds time_left{};
  /// That search for so long.
  std::size_t devices = 1;
};

/// One device's best-score search. Each round opens a board on the host, searches the middle on the device,
/// and finishes the deepest boards on the host. What a round measures shapes the next. Rounds take turns with
/// beams over the whole board, and the one that scores better gets most of the time.
class TolerantSearch {
 public:
  TolerantSearch(Device& device, const KernelSources& sources, const Tuning& tuning, const ScorePlan& plan,
                 TolerantHooks hooks);

  void begin_stint(StintId id);
  /// Throws DeviceError.
  void run_round(const RoundLimits& limits);
  /// A round or a beam, whichever is due. Throws DeviceError.
  void take_turn(const RoundLimits& limits);
  [[nodiscard]] const StintRecord& stint() const { return stint_; }

  /// Of the latest round.
  [[nodiscard]] const Strategy& strategy() const { return strategy_; }
  void describe(DeviceStatistics& statistics) const;

 private:
  [[nodiscard]] int opening_depth() const;
  /// For the whole board: the first `used` breaks are the opening's.
  [[nodiscard]] Schedule choose_schedule(const RoundLimits& limits, const RoundScope& scope, int used) const;
  /// Goes on for as long as the round gives more than its share of leaves.
  void search(const Round& round, double usual_leaves_per_second);
  [[nodiscard]] double beam_share() const;
  void run_beam(const RoundLimits& limits);
  /// Counts the board and adds it to `boards`, unless the stint has had it before.
  Score add_board(Board board, std::vector<ScoredBoard>& boards);
  void finish_launch(const Round& round, const std::vector<Leaf>& leaves, std::uint64_t nodes);
  void learn(const RoundScope& scope, const Forecast& forecast, std::size_t roots, Seconds busy);
  void adjust_slack(Seconds useful, Seconds wasted);

  const ScorePlan& plan_;
  const ScoreTree& score_tree_;
  TolerantHooks hooks_;
  RoundRunner runner_;
  FitRates rates_;
  BeamSeries beams_;
  Strategy strategy_;
  Random random_{0};
  StintRecord stint_;
  std::unordered_set<std::size_t> looks_in_stint_;
  /// Rises while trees are too small to keep the device busy. It makes the opening shallower by this many
  /// levels, and lowers the quota.
  double slack_ = 0;
  /// Rises while even whole trees are too small, and so moves the breaks earlier.
  Amount overhead_factor_ = 1;
  double steps_per_second_;
  Seconds round_time_{};
  Seconds beam_time_{};
  /// What beams have yet to get of their share of the time.
  Seconds owed_to_beams_{};
  Score best_of_beams_{};
  Score best_of_rounds_{};
  std::uint64_t rounds_ = 0;
};

}  // namespace edgematch::detail
