// The verbs estimate and rank.
#include <iomanip>
#include <iostream>

#include "inputs.hpp"
#include "interrupt.hpp"
#include "output.hpp"

namespace cli {
namespace {

using namespace edgematch;

/// Nodes a second. Empty without a device: the size is still worth knowing.
std::optional<double> trial_rate(const Arguments& arguments, const Problem& problem) {
  try {
    const double rate = solver_of(arguments).measure_rate(problem, plan_of(arguments));
    return rate > 0 ? std::optional(rate) : std::nullopt;
  } catch (const NoDeviceError&) {
    if (arguments.device != "auto") throw;
    note(arguments, "there is no OpenCL device, so no time is estimated; see edgematch devices");
    return std::nullopt;
  }
}

Json estimate_json(const Estimate& estimate, std::optional<double> rate) {
  const auto approximate = [](const Approximate& number, double theory) {
    return Json{{"value", number.value}, {"error", number.error}, {"theory", theory}};
  };
  Json json{{"nodes", approximate(estimate.nodes, estimate.theory.nodes)},
            {"solutions", approximate(estimate.solutions, estimate.theory.solutions)},
            {"nodes_per_second", rate ? Json(*rate) : Json()},
            {"seconds", rate ? Json(estimate.nodes.value / *rate) : Json()},
            {"pinned_piece", estimate.plan.pinned ? Json(*estimate.plan.pinned) : Json()},
            {"split_depth", estimate.plan.split_depth},
            {"order", Json::array()},
            {"nodes_by_depth", Json::array()}};
  for (std::size_t level = 0; level < estimate.plan.order.size(); ++level) {
    json["order"].push_back(to_string(estimate.plan.order[level]));
    json["nodes_by_depth"].push_back(
        approximate(estimate.nodes_by_depth[level], estimate.theory.nodes_by_depth[level]));
  }
  return json;
}

void print_row(const std::string& name, double theory, const Approximate& sampled) {
  std::cout << std::left << std::setw(12) << name << std::setw(14) << std::setprecision(5) << theory
            << std::right
            << (sampled.value > 0 ? three_digits(sampled.value) + " +- " + three_digits(sampled.error)
                                  : "none seen")
            << '\n';
}

}  // namespace

ExitStatus run_estimate(const Arguments& arguments) {
  const Problem problem = problem_of(arguments);
  const Estimate size = estimate(
      problem, {.plan = plan_of(arguments), .seed = Seed{arguments.seed}, .samples = arguments.samples});
  const auto rate = trial_rate(arguments, problem);
  Json json = estimate_json(size, rate);
  if (!arguments.plot.empty()) {
    const std::string plot = plot_depths_svg(problem.puzzle.name, size);
    if (is_for_json(arguments, arguments.plot)) {
      json["plot"] = plot;
    } else {
      write_output(arguments.plot, plot);
    }
  }
  if (arguments.json) {
    print_json(json);
    return finished;
  }
  std::cout << "            theory        sampled\n";
  for (std::size_t level = 0; arguments.by_depth && level < size.plan.order.size(); ++level) {
    print_row(std::to_string(level + 1) + " " + to_string(size.plan.order[level]),
              size.theory.nodes_by_depth[level], size.nodes_by_depth[level]);
  }
  print_row("nodes", size.theory.nodes, size.nodes);
  print_row("solutions", size.theory.solutions, size.solutions);
  if (size.plan.pinned) std::cout << "pinned      piece " << static_cast<int>(*size.plan.pinned) << '\n';
  if (rate)
    std::cout << "time        about " << duration_text(Seconds{size.nodes.value / *rate}) << " at "
              << with_prefix(*rate) << "nodes/s\n";
  return finished;
}

ExitStatus run_rank(const Arguments& arguments) {
  const Interrupt interrupt;
  const Problem problem = problem_of(arguments);
  const auto best = rank_units(problem, {plan_of(arguments), units_of(arguments), shard_of(arguments),
                                         arguments.limit.value_or(RankOptions{}.keep)});
  Json list = Json::array();
  for (const RankedUnit& unit : best) {
    const std::string number = std::to_string(static_cast<std::uint64_t>(unit.unit));
    std::string pieces;
    for (const Hint& hint : unit.board.as_hints())
      pieces += (pieces.empty() ? "" : " ") + to_string(hint.square) + "=" + to_string(hint.placement);
    if (arguments.json) {
      list.push_back(
          {{"unit", number}, {"solutions", unit.solutions}, {"nodes", unit.nodes}, {"pieces", pieces}});
    } else {
      std::cout << number << "  # " << three_digits(unit.solutions) << " solutions in "
                << three_digits(unit.nodes) << " nodes: " << pieces << '\n';
    }
  }
  if (arguments.json) print_json({{"units", list}});
  return finished;
}

}  // namespace cli
