#include <iostream>

#include "puzzle_arguments.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

std::string trial_text(const Trial& trial) {
  if (!trial.failure.empty()) return "out: " + trial.failure;
  return with_prefix(trial.nodes_per_second) + "nodes/s, lanes " + percent(trial.lane_utilisation) + ": " +
         trial.kernel + (trial.tuning.stretch ? ", stretch " + std::to_string(*trial.tuning.stretch) : "");
}

ExitStatus run_tune(const PuzzleArguments& options) {
  const Problem problem =
      options.file.empty() ? generate({.size = {9, 9}, .seed = Seed{1}}).puzzle : options.problem();
  Waiting waiting(options, "trying tunings");
  std::vector<Trial> trials;
  const auto on_trial = [&](const Trial& trial) { options.note(trial_text(trials.emplace_back(trial))); };
  const Tuned tuned = tune(problem, options.values.read<SolverOptions>(),
                           options.values.read(TuneOptions{.on_trial = on_trial}));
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
  PuzzleArguments& options = line.verb("tune", run_tune, "Find and store the fastest tuning for each device",
                                       "tune\n  edgematch tune nine.txt");
  options.add_puzzle_to(line, "A puzzle like those to be searched; default: a generated 9x9");
  line.offer<Problem>();
  line.offer<TuneOptions>();
  line.offer<SolverOptions>({"Tuning"});
}

}  // namespace cli
