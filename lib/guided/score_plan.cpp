#include "guided/score_plan.hpp"

#include <set>

#include "edgematch/errors.hpp"
#include "guided/host_beam.hpp"
#include "guided/strategy_choice.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

void check_depth(const CheckedProblem& problem, Depth depth, const char* part) {
  if (depth < Depth{0} || static_cast<int>(depth) > std::ssize(problem.open)) {
    throw InputError(concat("the strategy's ", part, " depth ", static_cast<int>(depth),
                            " is not from 0 to the ", problem.open.size(), " empty squares"));
  }
}

void check_colours(const CheckedProblem& problem, const std::vector<Colour>& colours) {
  const Puzzle& puzzle = problem.puzzle;
  std::set<Colour> present;
  for (const Piece& piece : puzzle.pieces) present.insert(piece.begin(), piece.end());
  if (puzzle.has_rim) present.erase(Colour::rim);
  for (const Colour colour : colours) {
    if (!present.contains(colour))
      throw InputError(
          concat("the strategy chooses colour ", static_cast<int>(colour), ", which no join can have"));
  }
}

void check_quota(const CheckedProblem& problem, const Strategy& strategy) {
  if (!strategy.quota || strategy.quota->empty()) return;
  if (!strategy.colours || strategy.colours->empty())
    throw InputError("the strategy has a quota, but no colours for it to count");
  std::ptrdiff_t sides = 0;
  for (const int piece : problem.pool) {
    for (const Colour colour : problem.puzzle.pieces[piece])
      sides +=
          std::min<std::ptrdiff_t>(std::count(strategy.colours->begin(), strategy.colours->end(), colour), 1);
  }
  Strategy::QuotaPoint last{Depth{-1}, 0};
  for (const auto& point : *strategy.quota) {
    check_depth(problem, point.depth, "quota");
    if (point.depth <= last.depth || point.sides < last.sides)
      throw InputError("the strategy's quota must go up in depth, and never down in sides");
    if (point.sides > std::min<std::ptrdiff_t>(sides, std::ptrdiff_t{4} * static_cast<int>(point.depth))) {
      throw InputError(concat("the strategy's quota of ", point.sides, " sides by depth ",
                              static_cast<int>(point.depth), " cannot be met: the free pieces have ", sides,
                              " such sides, at most four each"));
    }
    last = point;
  }
}

/// Checks what is given, and fills in the order and the colours.
Strategy with_order_and_colours(const CheckedProblem& problem, Strategy strategy,
                                const ScoreTarget& wanted_score) {
  if (strategy.colours) check_colours(problem, *strategy.colours);
  check_quota(problem, strategy);
  if (strategy.breaks) {
    if (strategy.breaks->size() > 2 * max_pieces)
      throw InputError("the strategy has more breaks than a board has joins");
    for (const Depth depth : *strategy.breaks) check_depth(problem, depth, "break");
    std::sort(strategy.breaks->begin(), strategy.breaks->end());
  }
  if (!strategy.colours) strategy.colours = choose_colours(problem);
  strategy.order = strategy.order ? named_order(problem, {.order = Order::listed, .squares = *strategy.order})
                                  : choose_order(problem, *strategy.colours, wanted_score);
  return strategy;
}

/// Sets the quota just below what a sample beam achieves. It covers only the first half of the board, since
/// forcing out the last few sides of a colour would cut too much.
std::vector<Strategy::QuotaPoint> sampled_quota(const ScoreTree& score_tree) {
  constexpr int points = 6;
  const int end = score_tree.depth() / 2;
  Random random(0);
  HostBeam beam(score_tree, {}, guided::opening_width, random);
  std::vector<Strategy::QuotaPoint> quota;
  for (int point = 1; point <= points; ++point) {
    const int depth = end * point / points;
    beam.grow_to(depth, HostBeam::Breaks::if_stuck);
    const int sides = beam.members().back().weight - 1;
    if (sides > (quota.empty() ? 0 : quota.back().sides)) quota.push_back({Depth{depth}, sides});
  }
  return quota;
}

std::vector<int> line_through(const std::vector<Strategy::QuotaPoint>& points, int depth) {
  std::vector<int> line(depth + 1);
  int from = 0;
  int sides = 0;
  for (const auto& point : points) {
    const int to = static_cast<int>(point.depth);
    for (int at = from + 1; at <= to; ++at)
      line[at] = sides + (point.sides - sides) * (at - from) / (to - from);
    from = to;
    sides = point.sides;
  }
  return line;
}

}  // namespace

int ScoreTarget::breaks(const FitRates& rates, const RoundScope& scope, int used) const {
  // A forecast is a mean, which a few lucky rounds dominate. So the plan is made for far fewer steps than
  // there are.
  constexpr double caution = 30;
  const int room = rates.depth() - scope.start;
  return target_breaks ? std::clamp(*target_breaks - used, 0, room)
                       : rates.breaks_within(scope, steps / caution, room);
}

RoundScope scope_at(int start) {
  // The members of an opening share all but about this many of their last moves.
  constexpr int unfolded = 24;
  constexpr Amount host_steps = 3e6;
  return {std::max(start - unfolded, 0), start, start == 0 ? host_steps : host_steps / guided::opening_width};
}

ScorePlan::ScorePlan(const CheckedProblem& problem, const Strategy& wanted, const ScoreTarget& wanted_score)
    : strategy(with_order_and_colours(problem, wanted, wanted_score)),
      quota_is_derived(!wanted.quota),
      score_tree(problem, *strategy.order, *strategy.colours),
      rates(problem, *strategy.order, *strategy.colours) {
  if (quota_is_derived) strategy.quota = sampled_quota(score_tree);
}

int ScorePlan::first_opening() const { return opening_depth(score_tree.depth()); }

Strategy ScorePlan::first_strategy(const ScoreTarget& wanted_score) const {
  const RoundScope scope = scope_at(first_opening());
  return completed(rates.best_schedule(scope, wanted_score.breaks(rates, scope)), 0);
}

DepthLimits ScorePlan::depth_limits(const Strategy& whole) const {
  DepthLimits depth_limits{{}, line_through(*whole.quota, score_tree.depth())};
  for (const Depth depth : *whole.breaks) depth_limits.breaks.push_back(static_cast<int>(depth));
  return depth_limits;
}

Strategy ScorePlan::completed(const Schedule& schedule, int quota_slack) const {
  Strategy whole = strategy;
  if (quota_is_derived) {
    for (auto& point : *whole.quota) point.sides -= quota_slack;
    std::erase_if(*whole.quota, [](const auto& point) { return point.sides <= 0; });
  }
  if (whole.breaks) return whole;
  whole.breaks.emplace();
  for (const int depth : schedule) whole.breaks->push_back(Depth{depth});
  return whole;
}

}  // namespace edgematch::detail
