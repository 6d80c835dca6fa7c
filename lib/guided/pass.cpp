#include "guided/pass.hpp"

#include <bit>
#include <cmath>
#include <numeric>

#include "guided/constants.hpp"
#include "guided/host/host_beams.hpp"

namespace edgematch::detail {

std::uint64_t PassCounts::nodes() const {
  return std::accumulate(nodes_by_depth.begin(), nodes_by_depth.end(), std::uint64_t{0});
}

PassCounts& PassCounts::operator+=(const PassCounts& more) {
  std::ranges::transform(nodes_by_depth, more.nodes_by_depth, nodes_by_depth.begin(), std::plus{});
  std::ranges::transform(leaves_by_faults, more.leaves_by_faults, leaves_by_faults.begin(), std::plus{});
  return *this;
}

/// Noise makes seeds differ only once a pass leaves nodes out, which a wider pass does later.
static int shuffled_levels(const GuidedPlan& plan, Width width) {
  const auto growing = std::span(plan.theory).first(plan.widest_level);
  if (growing.empty()) return 0;
  const double until =
      std::max(plan.recipe.shuffle_until, is_narrow(plan, width) ? plan.recipe.narrow_shuffle_until : 0);
  const double last = std::lerp(std::log(static_cast<double>(width)), std::log(growing.back()), until);
  const auto end = std::ranges::find_if(growing, [&](double nodes) { return std::log(nodes) > last; });
  return static_cast<int>(end - growing.begin());
}

PassShape shape_of(const GuidedPlan& plan, Seed seed, Width width) {
  const auto nodes = static_cast<std::uint64_t>(width);
  const auto seed_number = static_cast<std::uint64_t>(seed);
  // The passes of a whole board take the orders in turn. Those of a part keep to the seed's order.
  const std::size_t order =
      (seed_number + (plan.problem.has_fixed_pieces() ? 0 : std::bit_width(nodes))) % plan.favoured_orders;
  return {&plan, &plan.orders[order], narrow(Random(Random(seed_number).next() + nodes).next()) | 1U,
          shuffled_levels(plan, width)};
}

bool is_proof(const GuidedPlan& plan, Width width) {
  return plan.proof_nodes && width == guided::proof_width;
}

bool is_narrow(const GuidedPlan& plan, Width width) {
  return !is_proof(plan, width) && width <= guided::widest_narrow_pass &&
         static_cast<double>(width) * plan.depth() <= guided::most_narrow_nodes;
}

GuessedRate guessed_rate_of(const GuidedPlan& plan) {
  return plan.side_weights ? guided::guessed_depth_first_rate : guided::guessed_rate;
}

/// A tree swells and shrinks along each line of the board. Even widths would cut hard wherever it swells,
/// and keep poor boards elsewhere. This is a level's nodes over the mean of those within a line of it.
static double swell_at(std::span<const double> tree, int level) {
  // Deep in a sampled tree, the swell is mostly chance.
  constexpr double most_swell = 2.5;
  const int depth = static_cast<int>(tree.size());
  const int reach = std::min({static_cast<int>(std::lround(std::sqrt(depth))), level, depth - 1 - level});
  double sum = 0;
  for (int offset = -reach; offset <= reach; ++offset) {
    if (tree[level + offset] == 0) return 1;
    sum += (reach + 1 - std::abs(offset)) * std::log(tree[level + offset]);
  }
  return std::clamp(tree[level] / std::exp(sum / ((reach + 1) * (reach + 1))), 1 / most_swell, most_swell);
}

std::vector<double> level_widths(const GuidedPlan& plan, Width width, std::span<const double> tree) {
  const FullRecipe& recipe = plan.recipe;
  const auto full = static_cast<double>(width);
  const int widest = plan.widest_level + 1;
  const double peak = std::max(widest + recipe.widening_peak * (plan.depth() - widest), 1.0);
  std::vector<double> widths;
  for (int level = 0; level < plan.depth(); ++level) {
    const double widened =
        std::clamp(std::pow((level + 1) / peak, recipe.widening_power), recipe.first_share, 1.0);
    const double into_taper =
        std::max(1 - (plan.depth() - 1 - level) / (recipe.taper * plan.depth() + 1), 0.0);
    const double share = widened * std::pow(recipe.last_share, into_taper * into_taper) *
                         (is_depth_first(plan, width) ? swell_at(tree, level) : 1);
    // Whole numbers hide the last bit of `pow`, which differs between machines.
    widths.push_back(std::round(std::max(full * share, std::min(full, guided::least_narrowed_width))));
  }
  return widths;
}

double nodes_of_pass(const GuidedPlan& plan, Width width) {
  if (is_proof(plan, width)) return plan.proof_nodes.value_or(0);
  const std::vector<double> widths = level_widths(plan, width);
  const PassShape shape{&plan, &plan.orders.front()};
  const int first = shape.first_depth();
  auto nodes = static_cast<double>(shape.starts.size());
  // Once a level is cut, the tree below it shrinks in the same proportion.
  double share = first > 0 && plan.theory[first - 1] > 0 ? nodes / plan.theory[first - 1] : 1;
  for (int level = first; level < plan.depth(); ++level) {
    const bool has_faults = plan.faults_at(level) != Faults::none;
    const double here = has_faults ? widths[level] : std::min(widths[level], share * plan.theory[level]);
    if (here > 0 && plan.theory[level] > 0) share = here / plan.theory[level];
    nodes += here;
  }
  return nodes;
}

std::optional<Width> exhaustive_width(const GuidedPlan& plan, Width most, const GuidedOrder* order) {
  const PassShape shape{&plan, order != nullptr && plan.has_starts() ? order : &plan.orders.front()};
  if (!plan.allows_faults() || plan.depth() - shape.first_depth() > guided::most_exhaustive_levels)
    return std::nullopt;
  // The margin is for the sample's error.
  constexpr double margin = 4;
  const auto is_too_wide = [&](int, double nodes) { return margin * nodes > static_cast<double>(most); };
  double widest = 1;
  for (const double nodes : tree_widths(shape, true, guided::exhaustive_sample, is_too_wide))
    widest = std::max(widest, nodes);
  if (is_too_wide(0, widest)) return std::nullopt;
  return Width{static_cast<std::uint64_t>(std::ceil(margin * widest))};
}

Width next_width(const GuidedPlan& plan, Width last, bool is_fixed_series) {
  const auto nodes = static_cast<std::uint64_t>(last);
  if (nodes == 0)
    return std::max(guided::first_width,
                    exhaustive_width(plan, guided::widest_narrow_pass).value_or(Width{}));
  // Past the widest pass, each further one differs only in its noise, until the time is up.
  if (last >= max_width) return Width{nodes + 1};
  const bool is_quick = is_fixed_series && last < guided::last_quick_width;
  const double growth = std::max(plan.recipe.growth, is_quick ? guided::quick_growth : 0);
  const double wider =
      std::min(std::ceil(static_cast<double>(nodes) * growth), static_cast<double>(max_width));
  return Width{static_cast<std::uint64_t>(wider)};
}

}  // namespace edgematch::detail
