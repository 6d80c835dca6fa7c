#include "guided/strategy.hpp"

#include <set>

#include "edgematch/errors.hpp"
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

void check_breaks(const CheckedProblem& problem, const std::vector<Depth>& breaks) {
  if (breaks.size() > 2 * max_pieces) throw InputError("the strategy has more breaks than a board has joins");
  for (const Depth depth : breaks) check_depth(problem, depth, "break");
}

}  // namespace

std::vector<LevelLimits> level_limits(const CheckedProblem& problem, std::optional<Goal> goal,
                                      const Strategy& strategy) {
  if (strategy.colours) check_colours(problem, *strategy.colours);
  check_quota(problem, strategy);
  std::vector<LevelLimits> limits(problem.open.size());
  if (strategy.breaks) check_breaks(problem, *strategy.breaks);
  for (int level = 0; strategy.breaks && goal == Goal::joins && level < std::ssize(limits); ++level) {
    limits[level].most_faults =
        static_cast<int>(std::count_if(strategy.breaks->begin(), strategy.breaks->end(),
                                       [&](Depth depth) { return depth <= Depth{level}; }));
  }
  int from = 0;
  int sides = 0;
  for (const auto& point : strategy.quota.value_or(std::vector<Strategy::QuotaPoint>{})) {
    const int to = static_cast<int>(point.depth);
    for (int depth = from + 1; depth <= to; ++depth)
      limits[depth - 1].least_chosen_sides = sides + (point.sides - sides) * (depth - from) / (to - from);
    from = to;
    sides = point.sides;
  }
  return limits;
}

Strategy completed_strategy(const GuidedPlan& plan, Strategy given, const GuidedOrder& order, int breaks) {
  given.order = plan.goal == Goal::rows ? plan.counting_order : squares_of(order);
  if (!given.colours) given.colours.emplace();
  if (!given.quota) given.quota.emplace();
  if (!given.breaks)
    given.breaks.emplace(plan.allows_mismatches() ? breaks : 0,
                         Depth{std::min(plan.first_fault_level(), plan.depth())});
  std::sort(given.breaks->begin(), given.breaks->end());
  return given;
}

Strategy strategy_of(const CheckedProblem& problem, const PlanOptions& plan) {
  if (!plan.from_ledger.empty()) throw InputError("a guided search cannot have the plan of a ledger");
  return plan.order == Order::automatic ? Strategy{} : Strategy{.order = named_order(problem, plan)};
}

}  // namespace edgematch::detail
