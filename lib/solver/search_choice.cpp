#include "solver/search_choice.hpp"

#include "edgematch/ledger.hpp"
#include "exact/jobs/estimate.hpp"
#include "exact/subtree_search.hpp"
#include "guided/hunt_forecast.hpp"
#include "ledger/score_records.hpp"

namespace edgematch::detail {
namespace {

/// Names the first option that only the exact search takes. Null if none is set.
const char* exact_only_setting(const SearchOptions& options) {
  return !options.units.empty()     ? "chosen units"
         : options.plan.split_depth ? "a split depth"
         : options.audit != 0       ? "an audit"
                                    : nullptr;
}

bool hunt_is_sooner(const DevicePool& pool, const CheckedProblem& problem, const std::stop_token& stop) {
  // A hunt takes longer to start, and far longer to show that there is no solution. So it must win clearly.
  constexpr double least_gain = 2;
  constexpr Seconds hunt_start{1};
  // A look-ahead gains less than that margin, and plans without one are quicker to make.
  const Plan plan = make_plan(problem, {.pruning = Pruning::none});
  const Estimate size = estimate_plan(plan, {.samples = 2000});
  const double leaves =
      std::max(size.solutions.value, size.theory.solutions) / plan.symmetries.uniform_weight().to_double();
  const Seconds exact{size.nodes.value / (leaves + 2) / pool.rate(guessed_rate)};
  if (!(exact > least_gain * hunt_start)) return false;
  const auto nodes =
      HuntForecast(GuidedPlan(problem, {}, {}, Pruning::none), {}, stop).nodes_to_solution({}, 0, 1);
  return nodes && exact > least_gain * (hunt_start + Seconds{*nodes / pool.rate(guessed_guided_rate)});
}

}  // namespace

Search choose_search(const DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options) {
  if (options.search == Search::exact) {
    if (options.width) throw InputError("the exact search has no width: choose the guided one");
    return Search::exact;
  }
  const char* setting = exact_only_setting(options);
  if (options.search == Search::guided || options.width) {
    if (setting != nullptr) throw InputError(concat("a guided search cannot have ", setting));
    return Search::guided;
  }
  if (setting != nullptr) return Search::exact;
  if (is_ledger(options.ledger)) return is_hunt_ledger(options.ledger) ? Search::guided : Search::exact;
  // Shards must all run the same search, whatever their devices.
  const bool is_plain =
      options.plan.order == Order::automatic && options.plan.symmetry == Symmetry::automatic &&
      options.plan.pruning == Pruning::automatic && options.shard.index == 1 && options.shard.count == 1 &&
      !options.by_depth && pool.tuning.kernel == Kernel::automatic;
  return is_plain && hunt_is_sooner(pool, problem, options.stop) ? Search::guided : Search::exact;
}

}  // namespace edgematch::detail
