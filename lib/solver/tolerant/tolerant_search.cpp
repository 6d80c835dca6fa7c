#include "solver/tolerant/tolerant_search.hpp"

#include "exact/subtree_search.hpp"

namespace edgematch::detail {
namespace {

using Clock = std::chrono::steady_clock;

// Openings differ a hundredfold in what they give, so a round has a short trial and must earn the rest.
constexpr Seconds trial{0.15};
constexpr Seconds most_credit{0.6};
constexpr Seconds longest_round{10};
// The host finishes this many boards a second for a few percent of its time.
constexpr double wanted_leaves_per_second = 100;
constexpr std::size_t finishing_width = 32;
constexpr Seconds longest_finishing{0.02};
// So many leaves from one launch mean that the next round should hand over later, or allow fewer mismatches.
constexpr std::size_t too_many_leaves = 700;
constexpr std::uint32_t stall_steps = 1U << 16U;
constexpr double levels_per_quota_side = 8;

Seconds since(Clock::time_point start) { return Clock::now() - start; }

}  // namespace

TolerantSearch::TolerantSearch(Device& device, const KernelSources& sources, const Tuning& tuning,
                               const ScorePlan& plan, ScoreHooks hooks)
    : plan_(plan),
      score_tree_(plan.score_tree),
      hooks_(std::move(hooks)),
      runner_(device, sources, tuning, score_tree_.depth()),
      rates_(plan.rates),
      steps_per_second_(guessed_rate(device.traits().info)) {}

int TolerantSearch::opening_depth() const { return plan_.first_opening() - static_cast<int>(slack_); }

Schedule TolerantSearch::choose_schedule(const RoundLimits& limits, const RoundScope& scope, int used) const {
  if (plan_.strategy.breaks) return {};
  const ScoreTarget wanted_score{limits.target_breaks, steps_per_second_ * limits.time_left.count() *
                                                           static_cast<double>(limits.devices)};
  int breaks = wanted_score.breaks(rates_, scope, used);
  if (!limits.target_breaks) breaks = std::clamp(limits.better_breaks - used, 0, breaks);
  Schedule schedule = rates_.best_schedule(scope, breaks);
  schedule.insert(schedule.begin(), used, scope.start);
  return schedule;
}

Seconds TolerantSearch::run_round(const RoundLimits& limits, Stint& stint) {
  const auto opened = Clock::now();
  RoundScope scope = scope_at(opening_depth());
  const Opening opening = make_opening(score_tree_, scope, stint.random);
  scope.overhead = std::max<Amount>(
      scope.overhead, since(opened).count() * steps_per_second_ / static_cast<double>(opening.boards.size()));
  scope.overhead *= overhead_factor_;
  const int quota_slack =
      scope.start == 0 ? 4 * score_tree_.depth() : static_cast<int>(slack_ / levels_per_quota_side);
  strategy_ = plan_.completed(choose_schedule(limits, scope, opening.breaks), quota_slack);
  const DepthLimits depth_limits = plan_.depth_limits(strategy_);
  const Schedule to_come(
      depth_limits.breaks.begin() + std::min<std::ptrdiff_t>(opening.breaks, std::ssize(depth_limits.breaks)),
      depth_limits.breaks.end());
  const Forecast forecast = rates_.forecast(scope, to_come);
  const int hand_over = forecast.deepest_with(wanted_leaves_per_second / steps_per_second_, scope.start + 1);
  const Round round(score_tree_, opening, depth_limits, hand_over, stint.random);
  const Seconds preparing = since(opened);

  // A lane is hopeful from halfway to the first break. In a whole tree it has nowhere better to go.
  const int hopeful = (scope.start + std::min(to_come.empty() ? hand_over : to_come.front(), hand_over)) / 2;
  const auto hopeful_level =
      static_cast<std::uint32_t>(scope.start == 0 ? 0 : std::max(hopeful - scope.folded, 0));
  runner_.load(round.tables(), {hopeful_level, stall_steps}, round.roots());
  hooks_.on_ready();

  const auto started = Clock::now();
  const Seconds busy_before = runner_.pool().busy();
  const Seconds searching_before = runner_.pool().searching();
  search(stint, round, static_cast<double>(forecast.per_step(hand_over) * steps_per_second_));
  learn(stint, scope, forecast, opening.boards.size(), runner_.pool().busy() - busy_before);
  const Seconds spent = preparing + since(started);
  const Seconds useful = runner_.pool().searching() - searching_before;
  adjust_slack(useful, runner_.pool().finished() ? spent - useful : Seconds{});
  stint.record.seconds += spent;
  round_time_ += spent;
  ++rounds_;
  return spent;
}

void TolerantSearch::search(Stint& stint, const Round& round, double usual_leaves_per_second) {
  // The first rounds are short, since the fit rates may be far out and the best score soon changes.
  const Seconds longest = std::min(round_time_ / 2, longest_round) + Seconds{0.02};
  const auto started = Clock::now();
  Seconds deadline = trial;
  do {
    const std::uint64_t nodes_before = runner_.pool().nodes();
    const std::vector<Leaf> leaves = runner_.advance();
    finish_launch(stint, round, leaves, runner_.pool().nodes() - nodes_before);
    if (leaves.size() > too_many_leaves) return;
    const Seconds credit{leaves.empty() ? 0
                                        : 2 * static_cast<double>(leaves.size()) / usual_leaves_per_second};
    deadline = std::min(deadline + credit, since(started) + most_credit);
  } while (!runner_.pool().finished() && !hooks_.should_stop() &&
           since(started) < std::min(deadline, longest));
}

void TolerantSearch::finish_launch(Stint& stint, const Round& round, const std::vector<Leaf>& leaves,
                                   std::uint64_t nodes) {
  // The device waits for this, so if there are many leaves, only the best are finished.
  const auto started = Clock::now();
  std::vector<std::pair<std::ptrdiff_t, const Path*>> ranked;
  ranked.reserve(leaves.size());
  for (const Leaf& leaf : leaves) ranked.emplace_back(Round::breaks_in(leaf.path), &leaf.path);
  std::sort(ranked.begin(), ranked.end());
  std::vector<ScoredBoard> boards;
  for (const auto& [breaks, leaf] : ranked) {
    const Score score = stint.add_board(
        finish_board(score_tree_, round.path_of(*leaf), finishing_width, stint.random), boards);
    best_score_ = std::max(best_score_, score);
    if (since(started) > longest_finishing) break;
  }
  hooks_.on_launch(boards, nodes);
}

void TolerantSearch::learn(Stint& stint, const RoundScope& scope, const Forecast& forecast, std::size_t roots,
                           Seconds busy) {
  const std::vector<std::uint64_t> counted = runner_.pool().read_counts().by_depth;
  std::vector<std::uint64_t> arrivals{roots};
  for (int level = scope.start; level < scope.folded + std::ssize(counted); ++level) {
    arrivals.push_back(counted[level - scope.folded]);
    stint.record.nodes_by_depth[level] += arrivals.back();
  }
  rates_.learn(scope.start, arrivals, forecast);
  if (busy > trial / 2)
    steps_per_second_ = std::max(static_cast<double>(runner_.pool().steps()) / busy.count(), 1.0);
}

void TolerantSearch::adjust_slack(Seconds useful, Seconds wasted) {
  // It settles where rounds that run out of work waste a tenth of the time.
  const double change = std::clamp((10 * wasted - useful) / (2 * trial), -2.0, 2.0);
  if (opening_depth() == 0)
    overhead_factor_ = std::clamp<Amount>(overhead_factor_ * (change > 0 ? 4 : 0.5), 1, 1e30L);
  slack_ = std::clamp<double>(slack_ + change, 0, plan_.first_opening());
}

void TolerantSearch::describe(DeviceStatistics& statistics) const {
  runner_.describe(statistics);
  statistics.units = rounds_;
}

}  // namespace edgematch::detail
