#include "solver/score_search.hpp"

namespace edgematch::detail {

ScoreSearch::ScoreSearch(Device& device, const KernelSources& sources, const Tuning& tuning,
                         const ScorePlan& plan, const ScoreHooks& hooks)
    : score_tree_(plan.score_tree),
      hooks_(hooks),
      beams_(device, sources, plan.score_tree, plan.rates),
      rounds_(device, sources, tuning, plan, hooks) {}

void ScoreSearch::take_turn(const RoundLimits& limits, Stint& stint) {
  if (owed_to_beams_ > Seconds{}) {
    const Seconds spent = run_beam(limits.time_left, stint);
    owed_to_beams_ -= spent * (1 - beam_share());
  } else {
    const Seconds spent = rounds_.run_round(limits, stint);
    owed_to_beams_ += spent * beam_share();
  }
}

double ScoreSearch::beam_share() const {
  // A narrow beam says little about a wide one, so beams lead for as long as they are still growing.
  const bool leads = !beams_.is_fully_grown() || best_of_beams_ >= rounds_.best_score();
  const bool is_close = static_cast<int>(best_of_beams_) + 1 == static_cast<int>(rounds_.best_score());
  return leads ? guided::leading_share : is_close ? 0.5 : guided::trailing_share;
}

Seconds ScoreSearch::run_beam(Seconds time_left, Stint& stint) {
  const auto started = std::chrono::steady_clock::now();
  const auto on_level = [&](int level, std::uint64_t members) {
    stint.record.nodes_by_depth[level] += members;
    std::vector<ScoredBoard> none;
    hooks_.on_launch(none, members);
    return !hooks_.should_stop();
  };
  std::vector<ScoredBoard> boards;
  for (const Path& path : beams_.run(time_left, stint.random, on_level))
    best_of_beams_ = std::max(best_of_beams_, stint.add_board(score_tree_.board(path), boards));
  hooks_.on_launch(boards, 0);
  const Seconds spent = std::chrono::steady_clock::now() - started;
  stint.record.seconds += spent;
  beam_time_ += spent;
  return spent;
}

void ScoreSearch::describe(DeviceStatistics& statistics) const {
  rounds_.describe(statistics);
  statistics.launches += beams_.launches();
  statistics.busy += beam_time_;
}

}  // namespace edgematch::detail
