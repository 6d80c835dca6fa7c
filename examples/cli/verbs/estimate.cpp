#include <iomanip>
#include <iostream>
#include <utility>

#include "target_trial.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct EstimateArguments : PuzzleArguments {
  std::string plot;
};

/// Nodes a second. Empty without a device: the size is still worth knowing.
std::optional<double> trial_rate(const EstimateArguments& options, const auto& measure) {
  try {
    Solver solver = options.solver();
    const double rate = measure(solver, options.values.read<PlanOptions>());
    return rate > 0 ? std::optional(rate) : std::nullopt;
  } catch (const NoDeviceError&) {
    if (options.values.read<SolverOptions>().devices.kind != DeviceSelection::Kind::automatic) throw;
    options.note("there is no OpenCL device, so no time is estimated; see edgematch devices");
    return std::nullopt;
  }
}

void print_time(double nodes, double rate) {
  std::cout << "time        about " << duration_text(Seconds{nodes / rate}) << " at " << with_prefix(rate)
            << "nodes/s\n";
}

void print_row(const std::string& name, double theory, const Approximate& sampled) {
  std::cout << std::left << std::setw(12) << name << std::setw(14) << std::setprecision(5) << theory
            << std::right
            << (sampled.value > 0 ? three_digits(sampled.value) + " +- " + three_digits(sampled.error)
                                  : "none seen")
            << '\n';
}

ExitStatus forecast_hunt(const EstimateArguments& options, const Problem& problem, const Guidance& guidance,
                         Waiting& waiting) {
  if (options.values.has("units") || options.values.has("shard"))
    throw InputError("--units and --shard are for the exact search");
  if (!options.plot.empty()) throw InputError("--plot is for the exact search");
  const HuntEstimate hunt =
      estimate_hunt(problem, options.values.read(HuntEstimateOptions{.guidance = guidance}));
  // A GPU takes a few seconds to reach its full rate, which only a long hunt is worth.
  const Seconds trial{hunt.nodes_per_solution > 1e13 ? 5 : 1};
  const auto rate = trial_rate(options, [&](Solver& solver, const PlanOptions& plan) {
    return solver.measure_hunt_rate(problem, plan, trial);
  });
  waiting.end();
  if (options.json) {
    std::cout << format_json(hunt, rate) << '\n';
    return finished;
  }
  std::cout << "width       nodes       chance of a solution by then\n" << std::left;
  for (const HuntEstimate::Pass& pass : hunt.passes) {
    std::cout << std::setw(12) << three_digits(static_cast<double>(pass.width)) << std::setw(12)
              << three_digits(pass.nodes) << percent(pass.chance) << '\n';
  }
  const auto nodes = hunt.nodes_per_solution;
  std::cout << "solution    " << (nodes ? "in about " + three_digits(*nodes) + " nodes" : "none expected")
            << '\n';
  if (nodes && rate) print_time(*nodes, *rate);
  return finished;
}

ExitStatus forecast_target(const EstimateArguments& options) {
  const Puzzle puzzle = options.puzzle(Fillable::optional);
  Waiting waiting(options, "searching for a trial");
  const Seconds time = options.values.read<MaximizeOptions>().time_limit.value_or(target_trial_time);
  const MaximizeResult trial = run_target_trial(options, options.solver(), puzzle, time);
  waiting.end();
  if (options.json) {
    std::cout << format_json(trial, puzzle) << '\n';
    return finished;
  }
  std::cout << "trial       " << trial.measure() << " in " << duration_text(trial.seconds) << "\ntarget      "
            << (trial.time_to_target ? forecast_text(trial.target, *trial.time_to_target)
                : trial.optimal      ? "cannot be reached"
                                : "no forecast: the trial found too few boards. Give a longer --time-limit")
            << '\n';
  return finished;
}

ExitStatus run_estimate(const EstimateArguments& options) {
  if (options.values.has("target")) return forecast_target(options);
  const Puzzle as_read = options.puzzle(Fillable::required);
  const Problem problem = options.problem_of(as_read);
  Waiting waiting(options, "planning");
  auto asked = options.values.read<SearchOptions>();
  asked.guidance = options.guidance(as_read);
  // Here it only says what to print.
  const bool by_depth = std::exchange(asked.by_depth, false);
  const Search search =
      asked.search == Search::automatic ? options.solver().choose_search(problem, asked) : asked.search;
  if (search == Search::guided) return forecast_hunt(options, problem, asked.guidance, waiting);
  if (asked.width || options.values.has("recipe") || !asked.guidance.empty())
    throw InputError("--width, --recipe, --weights and --merit-scale need --search guided or --target");
  const auto on_progress = [&](double share) { waiting.set_text(percent(share) + " sampled"); };
  const Estimate size = estimate(problem, options.values.read(EstimateOptions{.on_progress = on_progress}));
  waiting.set_text("measuring the rate");
  const auto rate = trial_rate(
      options, [&](Solver& solver, const PlanOptions& plan) { return solver.measure_rate(problem, plan); });
  waiting.end();
  Json json = Json::parse(format_json(size, rate));
  if (!options.plot.empty()) options.plot_to(options.plot, plot_depths_svg(problem.puzzle.name, size), json);
  if (options.json) {
    print_json(json);
    return finished;
  }
  std::cout << "            theory        sampled\n";
  for (std::size_t level = 0; by_depth && level < size.plan.order.size(); ++level) {
    print_row(std::to_string(level + 1) + " " + to_string(size.plan.order[level]),
              size.theory.nodes_by_depth[level], size.nodes_by_depth[level]);
  }
  print_row("nodes", size.theory.nodes, size.nodes);
  print_row("solutions", size.theory.solutions, size.solutions);
  if (size.plan.pinned) std::cout << "pinned      piece " << static_cast<int>(*size.plan.pinned) << '\n';
  if (size.plan.looks_ahead) std::cout << "pruning     look-ahead, which the theory's nodes leave out\n";
  if (size.merging) {
    std::cout << "merging     a count has about " << three_digits(size.merging->states)
              << " states in place of this tree\ntime        roughly " << duration_text(size.merging->seconds)
              << '\n';
  } else if (rate) {
    print_time(size.nodes.value, *rate);
  }
  return finished;
}

}  // namespace

void add_estimate(CommandLine& line) {
  EstimateArguments& options =
      line.verb("estimate", run_estimate, "Size and time of a search, without running it",
                "estimate e2.json --plot depths.svg\n  edgematch estimate e2.json --target 467");
  line.offer("search").remark("The default is exact, and guided gives the time to a first solution");
  line.offer("by-depth");
  line.output_file("--plot", options.plot, "FILE.svg", "Plot nodes by depth");
  options.add_puzzle_to(line);
  line.offer<Problem>();
  line.offer<EstimateOptions>();
  line.offer<HuntEstimateOptions>();
  line.offer("target").remark("Here: forecast the time that maximize takes to it, from a short trial");
  options.add_guidance_to(line);
  line.option("--starts").needs("--target");
  line.offer("goal").needs("--target");
  line.offer("strategy").needs("--target");
  line.offer("time-limit").needs("--target").remark("For that trial. Default: 10");
  line.option("--target").excludes("--search").excludes("--plot").excludes("--units").excludes("--shard");
  line.offer<SolverOptions>();
}

}  // namespace cli
