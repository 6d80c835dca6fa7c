#include "solver/choice.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/ledger.hpp"
#include "exact/constants.hpp"
#include "guided/host/hunt_forecast.hpp"
#include "ledger/score_records.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {
namespace {

/// Names the first option that only a backtracker takes. Null if none is set.
const char* exact_only_setting(const SearchOptions& options) {
  return !options.units.empty()              ? "chosen units"
         : options.plan.split_depth          ? "a split depth"
         : !options.plan.from_ledger.empty() ? "the plan of a ledger"
         : options.audit != 0                ? "an audit"
                                             : nullptr;
}

/// The same for any option that says which tree to search, or how. Shards must all run the same search,
/// whatever their devices.
const char* search_setting(const DevicePool& pool, const SearchOptions& options) {
  if (const char* setting = exact_only_setting(options)) return setting;
  return options.shard.index != 1 || options.shard.count != 1 ? "a shard"
         : options.by_depth                                   ? "nodes by depth"
         : pool.tuning.kernel != Kernel::automatic            ? "a kernel"
                                                              : tree_setting(options.plan);
}

bool hunt_is_sooner(const DevicePool& pool, const CheckedProblem& problem, const std::stop_token& stop) {
  // A hunt takes longer to start, and far longer to show that there is no solution. So it must win clearly.
  constexpr double least_gain = 2;
  constexpr Seconds hunt_start{1};
  if (problem.puzzle.match == Match::halves) return false;
  // However many solutions such a tree has, a backtracker may start where there are none.
  const Prospects prospects(problem);
  if (prospects.has_many_solutions() && prospects.is_endless() && problem.uses_whole_pool()) return true;
  // A look-ahead gains less than that margin, and plans without one are quicker to make.
  const Plan plan(problem, choose_tree(problem, {.pruning = Pruning::none}, Planning::brief), {});
  const Seconds exact{nodes_to_a_solution(plan) / pool.rate(exact::guessed_rate)};
  if (!(exact > least_gain * hunt_start)) return false;
  const GuidedPlan hunt(problem, {}, {});
  const auto nodes = HuntForecast(hunt, {}, stop, Forecasting::to_choose).nodes_to_solution({}, 0, 1);
  return nodes && exact > least_gain * (hunt_start + Seconds{*nodes / pool.rate(guessed_rate_of(hunt))});
}

}  // namespace

bool asks_for_hunt(const SearchOptions& options) {
  return options.search == Search::guided || options.width || !options.recipe.parts.empty() ||
         !options.guidance.empty();
}

void check_choice(const SearchOptions& options) {
  if (options.merging == Merging::states)
    throw InputError("merging states gives a count or a sample, and no list of boards");
  if (options.search == Search::exact || options.search == Search::exact_after_attempts) {
    if (options.width) throw InputError("the exact search has no width: choose the guided one");
    if (!options.guidance.empty())
      throw InputError("the exact search has no weights, merit or starts: choose the guided one");
    if (asks_for_hunt(options)) throw InputError("the exact search has no recipe: choose the guided one");
  }
  if (const char* setting = exact_only_setting(options); setting != nullptr && asks_for_hunt(options))
    throw InputError(concat("a guided search cannot have ", setting));
}

bool allows_attempts(const DevicePool& pool, const SearchOptions& options) {
  return options.search != Search::exact && !asks_for_hunt(options) && options.ledger.empty() &&
         search_setting(pool, options) == nullptr;
}

bool allows_merging(const DevicePool& pool, const SearchOptions& options) {
  const char* setting = options.ledger.empty() ? search_setting(pool, options) : "a ledger";
  if (setting != nullptr && options.merging == Merging::states)
    throw InputError(concat("a count that merges states cannot have ", setting));
  return setting == nullptr && options.merging != Merging::none;
}

Search search_for(const DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options) {
  if (asks_for_hunt(options)) return Search::guided;
  if (options.search != Search::automatic || exact_only_setting(options) != nullptr) return Search::exact;
  if (is_ledger(options.ledger)) return is_hunt_ledger(options.ledger) ? Search::guided : Search::exact;
  const bool hunts = search_setting(pool, options) == nullptr && hunt_is_sooner(pool, problem, options.stop);
  return hunts ? Search::guided : Search::exact;
}

}  // namespace edgematch::detail
