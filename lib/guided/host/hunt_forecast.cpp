#include "guided/host/hunt_forecast.hpp"

#include <cmath>

#include "guided/constants.hpp"
#include "guided/depth_first/cut_tree.hpp"
#include "guided/guided_orders.hpp"
#include "guided/host/host_beams.hpp"
#include "plan/symmetries.hpp"

namespace edgematch::detail {
namespace {

/// The expected solutions in the tree. A puzzle that someone made has its maker's solution, beside any that
/// arise by chance.
double expected_leaves(const CheckedProblem& problem) {
  const Symmetries symmetries(problem, {.order = problem.open, .pin = {}, .merge_alike = true});
  return solutions_by_theory(problem) / symmetries.uniform_weight().to_double() +
         static_cast<double>(symmetries.rotations());
}

/// True if it takes a GPU minutes, and the first solution may well come in a pass of about its size.
bool ends_long_hunt(const PassForecast& pass, double leaves) {
  const double solutions = leaves * pass.share_kept;
  return pass.nodes > 1e13 && solutions > 0.05 && solutions < 20;
}

/// Forecasts a pass of any width, by interpolating between sampled beams at a few widths on a logarithmic
/// scale.
class ShareCurve {
 public:
  /// A pass is forecast as a plain one that is `gain` times as wide, with as many nodes as its own width has.
  ShareCurve(GuidedPlan plan, double gain, std::function<bool(const PassForecast&)> needs_close_sample)
      : plan_(std::move(plan)),
        gain_(gain),
        needs_close_sample_(std::move(needs_close_sample)),
        true_merit_(plan_.merit_with(with_true_merit(plan_.recipe))) {}

  PassForecast at(Width width) {
    constexpr int bits_apart = 4;
    const double place = std::log2(gain_ * static_cast<double>(width)) / bits_apart;
    const PassForecast below = sampled(static_cast<int>(std::floor(place)) * bits_apart);
    const PassForecast above = sampled(static_cast<int>(std::ceil(place)) * bits_apart);
    const auto between = [&](double low, double high) {
      const double part = place - std::floor(place);
      return std::pow(low, 1 - part) * std::pow(high, part);
    };
    return {between(below.nodes, above.nodes) / gain_, between(below.share_kept, above.share_kept)};
  }

 private:
  PassForecast sampled(int bits) {
    const auto [entry, is_new] = known_.try_emplace(bits);
    PassForecast& pass = entry->second;
    if (!is_new) return pass;
    const Width width{std::uint64_t{1} << std::min(bits, 63)};
    pass = forecast_pass(plan_, true_merit_, width, guided::forecast_sample);
    if (needs_close_sample_(pass))
      pass = forecast_pass(plan_, true_merit_, width, guided::close_forecast_sample);
    return pass;
  }

  GuidedPlan plan_;
  double gain_;
  std::function<bool(const PassForecast&)> needs_close_sample_;
  MeritTable true_merit_;
  std::map<int, PassForecast> known_;
};

}  // namespace

HuntForecast::HuntForecast(const GuidedPlan& plan, std::optional<Width> only_width,
                           const std::stop_token& stop, Forecasting forecasting) {
  // So many that a search is sure to have ended, even in one shard of many.
  constexpr double enough_solutions = 1e4;
  const double leaves = expected_leaves(plan.problem);
  const auto needs_close_sample = [&](const PassForecast& pass) {
    return forecasting == Forecasting::to_report && ends_long_hunt(pass, leaves);
  };
  ShareCurve staged(plan, 1, needs_close_sample);
  std::optional<ShareCurve> depth_first;
  if (plan.side_weights) {
    const bool looks_ahead = cut_tree_spec(plan, plan.orders.front()).look_ahead.has_value();
    depth_first.emplace(with_side_merit(plan), looks_ahead ? guided::look_ahead_gain : 1, needs_close_sample);
  }
  // A pass holds nearly all of an earlier one in the same order.
  std::map<const GuidedOrder*, double> held;
  double solutions = 0;
  for (Width width = only_width.value_or(next_width(plan, {}));
       width <= max_width && solutions < enough_solutions && !stop.stop_requested();
       width = next_width(plan, width)) {
    const PassForecast pass = (is_depth_first(plan, width) ? depth_first.value() : staged).at(width);
    // Chosen so that exp(-expected) is the chance of missing every solution, which is (1 - share) ^ leaves.
    const double expected = -leaves * std::log1p(-std::min(pass.share_kept, 1 - 1e-9));
    double& before = held[shape_of(plan, {}, width).order];
    steps_.push_back({width, pass.nodes, std::max(expected - before, 0.0)});
    before = std::max(before, expected);
    solutions += steps_.back().solutions;
    if (only_width || pass.share_kept >= 1) break;
  }
}

double HuntForecast::chance_by(Width width, double share_done, double shard) const {
  double solutions = 0;
  for (const Step& step : steps_)
    solutions += step.solutions * (step.width < width ? 1 : step.width == width ? share_done : 0);
  return -std::expm1(-solutions * shard);
}

std::optional<double> HuntForecast::nodes_to_solution(Width width, double share_done, double shard) const {
  double nodes = 0;
  double still_searching = 1;
  for (const Step& step : steps_) {
    const double share = shard * (step.width > width ? 1 : step.width == width ? 1 - share_done : 0);
    const double found = -std::expm1(-share * step.solutions);
    nodes += still_searching * step.nodes * (found > 0 ? found / step.solutions : share);
    still_searching *= 1 - found;
  }
  // The passes may end first. Then this is the work for each solution, over many such searches.
  constexpr double least_chance = 1e-12;
  return still_searching < 1 - least_chance ? std::optional(nodes / (1 - still_searching)) : std::nullopt;
}

HuntEstimate HuntForecast::estimate() const {
  constexpr double near_certain = 0.999;
  HuntEstimate result{.nodes_per_solution = nodes_to_solution({}, 0, 1)};
  for (const Step& step : steps_) {
    result.passes.push_back({step.width, step.nodes, chance_by(step.width, 1, 1)});
    if (result.passes.back().chance > near_certain) break;
  }
  return result;
}

}  // namespace edgematch::detail
