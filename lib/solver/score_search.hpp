#pragma once

#include "guided/beam_series.hpp"
#include "solver/tolerant/tolerant_search.hpp"

namespace edgematch::detail {

/// One device's best-score search. Beams take turns with rounds of the tolerant backtracker, and whichever
/// has scored better gets most of the time.
class ScoreSearch {
 public:
  /// Builds the beam's kernels. Throws DeviceError.
  ScoreSearch(Device& device, const KernelSources& sources, const Tuning& tuning, const ScorePlan& plan,
              const ScoreHooks& hooks);

  /// Runs one beam or one round, whichever is due. Throws DeviceError.
  void take_turn(const RoundLimits& limits, Stint& stint);

  /// Of the latest round.
  [[nodiscard]] const Strategy& strategy() const { return rounds_.strategy(); }
  void describe(DeviceStatistics& statistics) const;

 private:
  [[nodiscard]] double beam_share() const;
  /// Returns the time that it took.
  Seconds run_beam(Seconds time_left, Stint& stint);

  const ScoreTree& score_tree_;
  ScoreHooks hooks_;
  BeamSeries beams_;
  TolerantSearch rounds_;
  Score best_of_beams_{};
  Seconds beam_time_{};
  /// What beams have yet to get of their share of the time.
  Seconds owed_to_beams_{};
};

}  // namespace edgematch::detail
