// The size of a search and the promise of its units, from sampling and from complex theory.
#include "edgematch/estimate.hpp"

#include <cmath>
#include <numeric>

#include "edgematch/errors.hpp"
#include "plan/plan.hpp"
#include "plan/theory.hpp"
#include "plan/unit_selection.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::size_t repeats = 16;

Approximate mean_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  if (mean == 0 || values.size() == 1) return {mean, 0};
  // Deviations are taken relative to the mean, since their squares could overflow.
  double spread = 0;
  for (const double value : values) spread += (value / mean - 1) * (value / mean - 1);
  return {mean, mean * std::sqrt(spread / (count * (count - 1)))};
}

/// The theory's widths along the plan's order, below a node.
std::vector<double> theory_below(const Plan& plan, const Path& root, OpenSides open_sides) {
  std::vector<int> pool = plan.problem.pool;
  for (const Move move : root) std::erase(pool, piece_of(move));
  return complex_theory(plan.problem.puzzle, plan.symmetries.board(root), pool,
                        std::span(plan.spec.order).subspan(root.size()), open_sides);
}

Estimate::Theory theory_of(const Plan& plan) {
  Estimate::Theory theory{.nodes_by_depth = theory_below(plan, {}, OpenSides::anonymous)};
  theory.solutions = theory.nodes_by_depth.empty() ? 1 : theory.nodes_by_depth.back();
  // A pin keeps one in four, or one in two, of the boards from its last square on.
  bool past_pin = false;
  const auto& pin = plan.spec.pin;
  for (std::size_t level = 0; level < theory.nodes_by_depth.size(); ++level) {
    past_pin |=
        pin && plan.spec.order[level] == pin->squares.back() && (pin->forced || pin->squares.size() == 1);
    if (past_pin) theory.nodes_by_depth[level] *= static_cast<double>(pin->squares.size()) / 4;
    theory.nodes += theory.nodes_by_depth[level];
  }
  return theory;
}

}  // namespace

Estimate estimate(const Problem& problem, const EstimateOptions& options) {
  constexpr std::size_t most_samples = 16'000'000;
  if (options.samples < repeats || options.samples > most_samples) {
    throw InputError("the number of samples must be from 16 to 16,000,000");
  }
  return estimate_plan(make_plan(problem, options.plan), options);
}

Estimate detail::estimate_plan(const Plan& plan, const EstimateOptions& options) {
  Estimate result{.plan = {.order = plan.spec.order,
                           .split_depth = plan.split_depth,
                           .looks_ahead = plan.spec.look_ahead.has_value()},
                  .theory = theory_of(plan)};
  if (plan.spec.pin) result.plan.pinned = static_cast<PieceNumber>(plan.spec.pin->piece + 1);

  Random seeds(static_cast<std::uint64_t>(options.seed));
  std::vector<double> nodes;
  std::vector<double> solutions;
  std::vector<std::vector<double>> widths(plan.tree.depth());
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    const TreeProfile profile =
        sample_tree(plan.tree, {.population = options.samples / repeats, .seed = seeds.next()});
    nodes.push_back(profile.nodes());
    double weight = 0;
    for (const Path& leaf : profile.leaves)
      weight += plan.symmetries.weight(leaf).to_double() / static_cast<double>(profile.leaves.size());
    solutions.push_back(std::min(profile.width.back() * weight, largest_estimate));
    for (std::size_t level = 0; level < widths.size(); ++level)
      widths[level].push_back(profile.width[level + 1]);
    if (profile.exact) break;
  }
  result.nodes = mean_of(nodes);
  result.solutions = mean_of(solutions);
  for (const auto& samples : widths) result.nodes_by_depth.push_back(mean_of(samples));
  return result;
}

void check_units(const Problem& problem, const PlanOptions& options, const UnitList& units) {
  const Plan plan = make_plan(problem, options);
  UnitIndex index(plan.tree, plan.split_depth);
  UnitSelection(units, {}).check_against(index);
}

std::vector<RankedUnit> rank_units(const Problem& problem, const RankOptions& options) {
  const Plan plan = make_plan(problem, options.plan);
  UnitIndex index(plan.tree, plan.split_depth);
  UnitSelection selection(options.units, options.shard);
  selection.check_against(index);
  const auto better = [](const RankedUnit& a, const RankedUnit& b) {
    return std::pair(b.solutions / b.nodes, a.unit) < std::pair(a.solutions / a.nodes, b.unit);
  };
  std::vector<RankedUnit> best;  // a heap with the worst on top
  while (const auto unit = selection.next(index)) {
    const auto path = index.path(*unit);
    if (!path) break;
    const auto widths = theory_below(plan, *path, OpenSides::coloured);
    const double solutions = (widths.empty() ? 1 : widths.back()) * plan.symmetries.subtree_weight(*path);
    best.push_back({UnitNumber{*unit}, plan.symmetries.board(*path), std::min(solutions, largest_estimate),
                    std::accumulate(widths.begin(), widths.end(), 1.0)});
    std::push_heap(best.begin(), best.end(), better);
    if (best.size() > options.keep) {
      std::pop_heap(best.begin(), best.end(), better);
      best.pop_back();
    }
  }
  std::sort_heap(best.begin(), best.end(), better);
  return best;
}

}  // namespace edgematch
