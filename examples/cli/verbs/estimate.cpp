#include <iomanip>
#include <iostream>

#include "flags/run_flags.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct EstimateArguments : Console {
  std::optional<std::size_t> samples;
  std::optional<std::uint64_t> seed;
  bool by_depth = false;
  std::string plot;
  std::string search = "exact";
  WidthFlag width;
  ProblemFlags problem;
  UnitsFlag units;
  ShardFlag shard;
  DeviceFlags devices;
};

/// Nodes a second. Empty without a device: the size is still worth knowing.
std::optional<double> trial_rate(const EstimateArguments& options, const Problem& problem, Search search) {
  try {
    Solver solver = options.devices.solver(options);
    const PlanOptions plan = options.problem.plan();
    const double rate = search == Search::guided ? solver.measure_hunt_rate(problem, plan)
                                                 : solver.measure_rate(problem, plan);
    return rate > 0 ? std::optional(rate) : std::nullopt;
  } catch (const NoDeviceError&) {
    if (options.devices.device != "auto") throw;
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

ExitStatus forecast_hunt(const EstimateArguments& options, const Problem& problem, Waiting& waiting) {
  if (!options.units.text.empty() || !options.shard.text.empty())
    throw InputError("--units and --shard are for the exact search");
  if (!options.plot.empty()) throw InputError("--plot is for the exact search");
  const HuntEstimate hunt = estimate_hunt(problem, {options.problem.plan(), options.width.read()});
  const auto rate = trial_rate(options, problem, Search::guided);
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

ExitStatus run_estimate(const EstimateArguments& options) {
  const Problem problem = options.problem.read(options);
  const UnitList units = options.units.read();
  Waiting waiting(options, "planning");
  Search search = parse_search(options.search);
  if (search == Search::automatic)
    search = options.devices.solver(options).choose_search(problem, {.plan = options.problem.plan(),
                                                                     .units = units,
                                                                     .shard = options.shard.read(),
                                                                     .search = search,
                                                                     .width = options.width.read()});
  if (search == Search::guided) return forecast_hunt(options, problem, waiting);
  if (options.width.read()) throw InputError("--width needs --search guided");
  const Estimate size = estimate(
      problem, {.plan = options.problem.plan(),
                .seed = Seed{options.seed.value_or(0)},
                .samples = options.samples.value_or(EstimateOptions{}.samples),
                .units = units,
                .shard = options.shard.read(),
                .on_progress = [&](double share) { waiting.set_text(percent(share) + " sampled"); }});
  waiting.set_text("measuring the rate");
  const auto rate = trial_rate(options, problem, search);
  waiting.end();
  Json json = Json::parse(format_json(size, rate));
  if (!options.plot.empty()) options.plot_to(options.plot, plot_depths_svg(problem.puzzle.name, size), json);
  if (options.json) {
    print_json(json);
    return finished;
  }
  std::cout << "            theory        sampled\n";
  for (std::size_t level = 0; options.by_depth && level < size.plan.order.size(); ++level) {
    print_row(std::to_string(level + 1) + " " + to_string(size.plan.order[level]),
              size.theory.nodes_by_depth[level], size.nodes_by_depth[level]);
  }
  print_row("nodes", size.theory.nodes, size.nodes);
  print_row("solutions", size.theory.solutions, size.solutions);
  if (size.plan.pinned) std::cout << "pinned      piece " << static_cast<int>(*size.plan.pinned) << '\n';
  if (size.plan.looks_ahead) std::cout << "pruning     look-ahead, which the theory's nodes leave out\n";
  if (rate) print_time(size.nodes.value, *rate);
  return finished;
}

}  // namespace

void add_estimate(CommandLine& line) {
  EstimateArguments& options =
      line.verb("estimate", run_estimate, "Size and time of a search, without searching",
                "estimate e2.json --plot depths.svg");
  line.text("--search", options.search, "auto|exact|guided",
            "With guided, the time to a first solution. Default: exact");
  options.width.add_to(line);
  line.number("--samples", options.samples, "Partial boards kept at each depth");
  line.number("--seed", options.seed, "Picks the samples");
  line.flag("--by-depth", options.by_depth, "Also print the nodes at each depth");
  line.text("--plot", options.plot, "FILE.svg", "Plot nodes by depth");
  options.problem.add_to(line);
  line.group("Run");
  options.units.add_to(line, "Only these work units");
  options.shard.add_to(line);
  options.devices.add_with_tuning_to(line);
  line.uses_files([&](NamedFiles& files) { files.writes("--plot", options.plot); });
}

}  // namespace cli
