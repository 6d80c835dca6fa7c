// The size of a search and the promise of its units, from sampling and from complex theory.
#include <cmath>
#include <numeric>

#include "edgematch/errors.hpp"
#include "exact/jobs/jobs.hpp"
#include "ledger/stored_plan.hpp"
#include "model/text.hpp"
#include "plan/theory.hpp"
#include "plan/unit_selection.hpp"
#include "platform/parallel.hpp"
#include "states/state_plan.hpp"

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
  return complex_theory(plan.problem, plan.symmetries.board(root), pool,
                        std::span(plan.spec.order).subspan(root.size()), open_sides);
}

double solutions_below(const Plan& plan, const Path& root, const std::vector<double>& widths) {
  return std::min((widths.empty() ? 1 : widths.back()) * plan.symmetries.subtree_weight(root),
                  largest_estimate);
}

double solutions_in(const Plan& plan, const TreeProfile& profile) {
  double solutions = 0;
  for (const Path& leaf : profile.leaves) {
    const double leaves = profile.width.back() / static_cast<double>(profile.leaves.size());
    solutions += leaves * plan.symmetries.weight(leaf).to_double();
    if (solutions >= largest_estimate) return largest_estimate;
  }
  return solutions;
}

RankedUnit ranked_unit(const Plan& plan, std::uint64_t unit, const Path& root) {
  const auto widths = theory_below(plan, root, OpenSides::coloured);
  return {UnitNumber{unit}, plan.symmetries.board(root), solutions_below(plan, root, widths),
          std::accumulate(widths.begin(), widths.end(), 1.0)};
}

/// The default split depth takes no account of ranking, which costs much for each unit of a large puzzle.
void check_ranking_work(const Plan& plan, double units) {
  // For each unit, the theory multiplies polynomials with two terms for each piece. This many steps take
  // about seven seconds on two cores.
  constexpr double most_steps = 1.2e10;
  const auto pieces = static_cast<double>(plan.problem.pool.size());
  const double most_units = most_steps / (2 * pieces * (pieces + 64));
  if (units <= most_units) return;
  int depth = plan.split_depth;
  while (depth > 1 && plan.profile.width[depth] > most_units) --depth;
  throw InputError(concat("with so many pieces, the ", std::llround(units),
                          " or so units take long to rank: give --split-depth ", depth,
                          " for fewer, or --split-depth ", plan.split_depth, " to rank these all the same"));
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

/// Some of the selected units, each as likely as the others, in a random order.
struct UnitSample {
  struct Unit {
    Range range;
    /// Empty if the tree dies out above its split depth.
    std::optional<Path> root;
  };

  double selected = 0;
  std::vector<Unit> units;
};

UnitSample sample_units(const Plan& plan, UnitSelection selection, std::size_t most, Random& random) {
  UnitIndex index(plan.tree, plan.split_depth);
  selection.check_against(index);
  UnitSample sample;
  std::size_t seen = 0;
  while (const auto unit = selection.next(index)) {
    const std::size_t place = seen < most ? seen : random.below(seen + 1);
    if (seen++ < most) sample.units.emplace_back();
    if (place < most) sample.units[place] = {index.range(*unit).value(), index.path(*unit)};
  }
  random.shuffle(sample.units);
  sample.selected = static_cast<double>(seen);
  return sample;
}

/// For all the selected units, from the next `request.population` of the sample.
TreeProfile sample_units_below(const Plan& plan, const UnitSample& sample, std::size_t repeat,
                               SampleRequest request) {
  const std::size_t count =
      std::min(affordable_population(plan.tree, request.population), sample.units.size());
  std::vector<double> top(plan.split_depth + 1);
  request.roots.clear();
  for (std::size_t i = 0; i < count; ++i) {
    const auto& [range, root] = sample.units[(repeat * count + i) % sample.units.size()];
    if (root) request.roots.push_back(*root);
    for (Cursor cursor(plan.tree, range.begin); cursor.path() < range.end;
         cursor.depth() < plan.split_depth ? cursor.step() : cursor.skip())
      top[cursor.depth()] += 1;
  }
  TreeProfile profile = request.roots.empty() ? TreeProfile{std::vector<double>(plan.tree.depth() + 1)}
                                              : sample_tree(plan.tree, request);
  std::ranges::copy(top, profile.width.begin());
  for (double& width : profile.width) width *= sample.selected / std::max(static_cast<double>(count), 1.0);
  profile.exact = profile.exact && static_cast<double>(count) == sample.selected;
  return profile;
}

/// Down to the split depth it has nothing to add to the sample's widths.
Estimate::Theory theory_of(const Plan& plan, const UnitSample& sample,
                           const std::vector<Approximate>& widths) {
  const std::size_t count = std::min<std::size_t>(sample.units.size(), 256);
  Estimate::Theory theory{.nodes_by_depth = std::vector<double>(widths.size())};
  for (int level = 0; level < plan.split_depth; ++level) theory.nodes_by_depth[level] = widths[level].value;
  for (const auto& [range, root] : std::span(sample.units).first(count)) {
    if (!root) continue;
    const double units = sample.selected / static_cast<double>(count);
    const auto below = theory_below(plan, *root, OpenSides::coloured);
    for (std::size_t level = 0; level < below.size(); ++level)
      theory.nodes_by_depth[root->size() + level] += units * below[level];
    theory.solutions += units * solutions_below(plan, *root, below);
  }
  theory.nodes = std::accumulate(theory.nodes_by_depth.begin(), theory.nodes_by_depth.end(), 0.0);
  return theory;
}

}  // namespace

Estimate estimate(const Problem& problem, const EstimateOptions& options) {
  constexpr std::size_t most_samples = 16'000'000;
  if (options.samples < repeats || options.samples > most_samples) {
    throw InputError("the number of samples must be from 16 to 16,000,000");
  }
  const Plan plan = plan_for(CheckedProblem(problem), options.plan);
  Estimate result{.plan = {.order = plan.spec.order,
                           .split_depth = plan.split_depth,
                           .looks_ahead = plan.spec.look_ahead.has_value()}};
  if (plan.spec.pin) result.plan.pinned = static_cast<PieceNumber>(plan.spec.pin->piece + 1);

  Random seeds(static_cast<std::uint64_t>(options.seed));
  UnitSelection selection(options.units, options.shard);
  std::optional<UnitSample> units;
  if (!selection.is_everything()) units = sample_units(plan, std::move(selection), options.samples, seeds);
  std::vector<double> nodes;
  std::vector<double> solutions;
  std::vector<std::vector<double>> widths(plan.tree.depth());
  for (std::size_t repeat = 0; repeat < repeats; ++repeat) {
    if (options.on_progress) options.on_progress(static_cast<double>(repeat) / repeats);
    const SampleRequest request{.population = options.samples / repeats, .seed = seeds.next()};
    const TreeProfile profile =
        units ? sample_units_below(plan, *units, repeat, request) : sample_tree(plan.tree, request);
    nodes.push_back(profile.nodes());
    solutions.push_back(solutions_in(plan, profile));
    for (std::size_t level = 0; level < widths.size(); ++level)
      widths[level].push_back(profile.width[level + 1]);
    if (profile.exact) break;
  }
  result.nodes = mean_of(nodes);
  result.solutions = mean_of(solutions);
  for (const auto& samples : widths) result.nodes_by_depth.push_back(mean_of(samples));
  result.theory = units ? theory_of(plan, *units, result.nodes_by_depth) : theory_of(plan);
  if (!units && tree_setting(options.plan) == nullptr) result.merging = estimate_states(plan.problem);
  return result;
}

void check_units(const Problem& problem, const PlanOptions& options, const UnitList& units) {
  const Plan plan = plan_for(CheckedProblem(problem), options);
  UnitIndex index(plan.tree, plan.split_depth);
  UnitSelection(units, {}).check_against(index);
}

std::vector<RankedUnit> rank_units(const Problem& problem, const RankOptions& options) {
  constexpr std::uint64_t units_between_reports = 1024;
  constexpr std::size_t units_in_a_batch = 256;
  constexpr std::size_t least_units_for_a_thread = 32;
  const Plan plan = plan_for(CheckedProblem(problem), options.plan);
  UnitIndex index(plan.tree, plan.split_depth, [&] { return options.stop.stop_requested(); });
  UnitSelection selection(options.units, options.shard);
  const double expected = selection.size(std::max(plan.profile.width[plan.split_depth], 1.0));
  if (!options.plan.split_depth) check_ranking_work(plan, expected);
  const auto better = [](const RankedUnit& a, const RankedUnit& b) {
    return std::pair(b.solutions / b.nodes, a.unit) < std::pair(a.solutions / a.nodes, b.unit);
  };
  std::vector<RankedUnit> best;  // a heap with the worst on top
  std::vector<std::pair<std::uint64_t, Path>> batch;
  const auto rank_batch = [&] {
    std::vector<RankedUnit> ranked(batch.size());
    const auto rank = [&](std::size_t, std::size_t first, std::size_t end) {
      for (std::size_t i = first; i < end; ++i)
        ranked[i] = ranked_unit(plan, batch[i].first, batch[i].second);
    };
    in_parallel(batch.size(), rank, least_units_for_a_thread);
    batch.clear();
    for (RankedUnit& unit : ranked) {
      best.push_back(std::move(unit));
      std::push_heap(best.begin(), best.end(), better);
      if (best.size() <= options.keep) continue;
      std::pop_heap(best.begin(), best.end(), better);
      best.pop_back();
    }
  };
  try {
    selection.check_against(index);
    for (std::uint64_t taken = 0; !options.stop.stop_requested(); ++taken) {
      if (options.on_progress && taken % units_between_reports == 0)
        options.on_progress(std::min(static_cast<double>(taken) / std::max(expected, 1.0), 0.99));
      const auto unit = selection.next(index);
      auto path = unit ? index.path(*unit) : std::nullopt;
      if (!path) break;
      batch.emplace_back(*unit, std::move(*path));
      if (batch.size() == units_in_a_batch) rank_batch();
    }
  } catch (const Interrupted&) {
    // The stop came during a long walk to a unit.
  }
  rank_batch();
  std::sort_heap(best.begin(), best.end(), better);
  return best;
}

}  // namespace edgematch
