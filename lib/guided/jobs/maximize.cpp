// One call of `maximize`: its checks, the search that suits it, and its result.
#include "edgematch/errors.hpp"
#include "guided/constants.hpp"
#include "guided/jobs/improver.hpp"
#include "guided/jobs/jobs.hpp"
#include "guided/strategy.hpp"
#include "model/refill.hpp"

namespace edgematch::detail {
namespace {

// `derive_strategy` searches one pass, to see how many mismatches a board needs. Unlike a time, a width gives
// the same answer on every machine.
constexpr Width strategy_trial{2000};

void check_targets(const Puzzle& puzzle, const MaximizeOptions& options) {
  const bool counts_joins = options.goal == Goal::joins;
  if (counts_joins ? options.target_placed.has_value() : options.target.has_value()) {
    throw InputError(concat("the goal is ", to_string(options.goal), ", so the target must be a number of ",
                            counts_joins ? "joins" : "pieces"));
  }
  const int target = counts_joins ? static_cast<int>(options.target.value_or(Score{}))
                                  : static_cast<int>(options.target_placed.value_or(Placed{}));
  const int most = counts_joins ? static_cast<int>(perfect_score(puzzle.size)) : puzzle.size.squares();
  for (const auto& [name, measure] :
       {std::pair{"the target", target}, {"the least to keep", options.keep.value_or(0)}}) {
    if (measure < 0 || measure > most) {
      throw InputError(concat(name, " is ", measure, ", but a ", to_string(puzzle.size), " board ",
                              counts_joins ? "scores" : "holds", " from 0 to ", most));
    }
  }
}

GuidedPlan checked_plan(const Puzzle& puzzle, const MaximizeOptions& options) {
  CheckedProblem problem = best_board_problem(puzzle, options);
  check_options(RunOptions::of(options), options.width);
  check_targets(puzzle, options);
  const Strategy& strategy = options.strategy;
  const bool has_limits =
      (strategy.breaks && options.goal == Goal::joins) || (strategy.quota && !strategy.quota->empty());
  if (options.from && options.region.empty() && has_limits)
    throw InputError(
        "a strategy's breaks and quota are for one set of squares: with a board to start from, give a "
        "region");
  if (options.from && !options.guidance.starts.empty())
    throw InputError(
        "starts cannot go with a board to improve: empty the squares of that board which may change, and add "
        "it to them");
  GuidedPlan plan(std::move(problem), options.goal, strategy, options.recipe, options.guidance);
  plan.keep = options.keep;
  return plan;
}

/// Returns the time that was spent in trying for a solution.
Seconds find_first_board(const GuidedPlan& plan, const MaximizeOptions& options,
                         const TryForSolution& try_for_solution, BoardKeeper& keeper) {
  keeper.search_on_host(plan, options.seed, guided::first_board_width);
  if (!try_for_solution || keeper.has_met_target() || keeper.faults_in(plan) == 0) return {};
  const auto [solution, seconds] = try_for_solution();
  if (solution) keeper.offer(*solution);
  return seconds;
}

}  // namespace

MaximizeResult run_maximize(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options,
                            const TryForSolution& try_for_solution) {
  if (options.keep && !options.on_kept) throw InputError("keeping boards needs a callback for them");
  const GuidedPlan plan = checked_plan(puzzle, options);
  BoardKeeper keeper(pool, plan, options);
  MaximizeResult result;
  bool is_out_of_time = false;
  bool is_exhausted = false;
  const bool refills = (options.from || !options.region.empty()) && !plan.has_starts();
  keeper.with_ledger([&] {
    if (refills) {
      result.optimal = improve(pool, plan, options, keeper);
      result.seconds = keeper.elapsed();
      is_out_of_time = result.seconds >= time_limit_of(options).value_or(Seconds::max());
      is_exhausted = result.optimal && !is_out_of_time && !options.stop.stop_requested();
      return;
    }
    const Seconds tried =
        keeper.empty() ? find_first_board(plan, options, try_for_solution, keeper) : Seconds{};
    const Result passes = keeper.search(plan, options.seed, time_left_after(time_limit_of(options), tried));
    result.optimal = keeper.faults_in(plan) == 0 || proves_best(plan, passes, keeper);
    result.seconds = tried + passes.seconds;
    is_out_of_time = passes.status == Status::time_limit;
    is_exhausted = passes.complete() && options.shard.count == 1;
  });
  static_cast<Standings&>(result) = keeper.standings();
  result.nodes_by_depth.resize(plan.depth());
  const int aim = std::min(static_cast<int>(options.target.value_or(result.score)), plan.faultless);
  result.strategy = completed_strategy(plan, options.strategy, keeper.best_order(), plan.faultless - aim);
  // Starts, and the parts that the search chooses, have other depths, so it would refuse these breaks.
  if ((options.from && options.region.empty()) || plan.has_starts())
    result.strategy.breaks = options.strategy.breaks;
  result.kept = keeper.kept();
  result.devices = keeper.devices();
  result.busy = busy_share(result.devices, result.seconds);
  const TargetForecast forecast = keeper.forecast();
  result.target = forecast.target;
  result.time_to_target = keeper.has_met_target() && !forecast.time    ? time_like(result.seconds)
                          : result.optimal && !keeper.has_met_target() ? std::nullopt
                                                                       : forecast.time;
  using Ending = MaximizeResult::Ending;
  const bool is_perfect = result.score == result.perfect && result.placed == Placed{puzzle.size.squares()};
  // A search that keeps boards goes on after the best, and one from starts proves only which of theirs is
  // best.
  const bool is_proved =
      options.keep || plan.has_starts() ? is_exhausted : result.optimal && (refills || !options.width);
  result.ending = is_perfect && !options.keep     ? Ending::perfect
                  : keeper.has_met_target()       ? Ending::target
                  : is_proved                     ? Ending::proof
                  : options.stop.stop_requested() ? Ending::cancelled
                  : is_out_of_time                ? Ending::time_limit
                                                  : Ending::width;
  return result;
}

Strategy derive_strategy(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options) {
  check_maximize(puzzle, options);
  const bool knows_breaks = options.target || options.strategy.breaks || options.goal != Goal::joins;
  return run_maximize(pool, puzzle,
                      {.target = options.target,
                       .time_limit = knows_breaks ? Seconds{} : options.time_limit,
                       .strategy = options.strategy,
                       .seed = options.seed,
                       .stop = options.stop,
                       .goal = options.goal,
                       .width = strategy_trial,
                       .from = options.from,
                       .region = options.region,
                       .excluded = options.excluded,
                       .recipe = options.recipe,
                       .guidance = options.guidance})
      .strategy;
}

}  // namespace edgematch::detail

void edgematch::check_maximize(const Puzzle& puzzle, const MaximizeOptions& options) {
  static_cast<void>(detail::checked_plan(puzzle, options));
}
