#pragma once

#include "solver/stint.hpp"
#include "solver/tolerant/round.hpp"
#include "solver/tolerant/round_runner.hpp"

namespace edgematch::detail {

/// The mismatches that a round should allow for.
struct RoundLimits {
  std::optional<int> target_breaks;
  /// One fewer than the best board has.
  int better_breaks = 0;
  Seconds time_left{};
  /// How many devices search for that long.
  std::size_t devices = 1;
};

/// A backtracker that tolerates a few mismatches. Each round opens a board on the host, searches the middle
/// on the device, and finishes the deepest boards on the host. What a round measures shapes the next.
class TolerantSearch {
 public:
  TolerantSearch(Device& device, const KernelSources& sources, const Tuning& tuning, const ScorePlan& plan,
                 ScoreHooks hooks);

  /// Returns the time that it took. Throws DeviceError.
  Seconds run_round(const RoundLimits& limits, Stint& stint);
  [[nodiscard]] Score best_score() const { return best_score_; }

  /// Of the latest round.
  [[nodiscard]] const Strategy& strategy() const { return strategy_; }
  void describe(DeviceStatistics& statistics) const;

 private:
  [[nodiscard]] int opening_depth() const;
  /// For the whole board: the first `used` breaks are the opening's.
  [[nodiscard]] Schedule choose_schedule(const RoundLimits& limits, const RoundScope& scope, int used) const;
  /// Goes on for as long as the round gives more than its share of leaves.
  void search(Stint& stint, const Round& round, double usual_leaves_per_second);
  void finish_launch(Stint& stint, const Round& round, const std::vector<Leaf>& leaves, std::uint64_t nodes);
  void learn(Stint& stint, const RoundScope& scope, const Forecast& forecast, std::size_t roots,
             Seconds busy);
  void adjust_slack(Seconds useful, Seconds wasted);

  const ScorePlan& plan_;
  const ScoreTree& score_tree_;
  ScoreHooks hooks_;
  RoundRunner runner_;
  FitRates rates_;
  Strategy strategy_;
  /// Rises while trees are too small to keep the device busy. It makes the opening shallower by this many
  /// levels, and lowers the quota.
  double slack_ = 0;
  /// Rises while even whole trees are too small, and so moves the breaks earlier.
  Amount overhead_factor_ = 1;
  double steps_per_second_;
  Seconds round_time_{};
  Score best_score_{};
  std::uint64_t rounds_ = 0;
};

}  // namespace edgematch::detail
