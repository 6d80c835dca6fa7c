#include <iostream>

#include "flags/run_flags.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct TuneArguments : Console {
  std::optional<double> time_limit;
  ProblemFlags problem;
  DeviceFlags devices;
};

std::string trial_text(const Trial& trial) {
  if (!trial.failure.empty()) return "out: " + trial.failure;
  return with_prefix(trial.nodes_per_second) + "nodes/s, lanes " + percent(trial.lane_utilisation) + ": " +
         trial.kernel + (trial.tuning.stretch ? ", stretch " + std::to_string(*trial.tuning.stretch) : "");
}

ExitStatus run_tune(const TuneArguments& options) {
  const Problem problem = options.problem.puzzle.file.empty()
                              ? generate({.size = {9, 9}, .seed = Seed{1}}).puzzle
                              : options.problem.read(options);
  Waiting waiting(options, "trying tunings");
  std::vector<Trial> trials;
  const auto on_trial = [&](const Trial& trial) { options.note(trial_text(trials.emplace_back(trial))); };
  TuneOptions tuning{.plan = options.problem.plan(), .on_trial = on_trial};
  if (options.time_limit) tuning.trial_time = Seconds{*options.time_limit};
  const Tuned tuned = tune(problem, options.devices.read(), tuning);
  waiting.end();
  if (options.json) {
    std::cout << format_json(tuned, trials) << '\n';
    return finished;
  }
  for (const Trial& best : tuned.best) std::cout << best.device.name << ": " << trial_text(best) << '\n';
  std::cout << "stored in " << tuned.file.string() << '\n';
  return finished;
}

}  // namespace

void add_tune(CommandLine& line) {
  TuneArguments& options = line.verb("tune", run_tune, "Find and store the fastest tuning for each device",
                                     "tune\n  edgematch tune nine.txt");
  line.real("--time-limit", options.time_limit, "SECONDS", "For each trial (default 0.4)");
  options.problem.add_to(line, "A puzzle like those to be searched; default: a generated 9x9");
  options.devices.add_to(line);
}

}  // namespace cli
