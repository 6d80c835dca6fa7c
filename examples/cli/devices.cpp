// The verbs devices and tune.
#include <iostream>

#include "inputs.hpp"
#include "output.hpp"

namespace cli {

using namespace edgematch;

ExitStatus run_devices(const Arguments& arguments) {
  const auto devices = list_devices();
  const std::string advice = device_advice();
  Json list = Json::array();
  for (const DeviceInfo& device : devices) {
    list.push_back(device_json(device));
    if (arguments.json) continue;
    std::cout << static_cast<unsigned>(device.index) << "  " << to_string(device.kind) << "  " << device.name
              << ": " << device.compute_units << " compute units, " << (device.global_memory_bytes >> 20U)
              << " MiB, " << (device.local_memory_bytes >> 10U) << " KiB local (" << device.platform << ", "
              << device.driver << ")\n";
  }
  if (arguments.json) print_json({{"devices", list}, {"advice", advice}});
  std::cerr << advice;
  return devices.empty() ? device_or_disk_failure : finished;
}

static Json trial_json(const Trial& trial) {
  return {{"device", trial.device.name},
          {"kernel", trial.kernel},
          {"stretch", trial.tuning.stretch ? Json(*trial.tuning.stretch) : Json()},
          {"nodes_per_second", trial.nodes_per_second},
          {"lane_utilisation", trial.lane_utilisation},
          {"failure", trial.failure.empty() ? Json() : Json(trial.failure)}};
}

static std::string trial_text(const Trial& trial) {
  if (!trial.failure.empty()) return "out: " + trial.failure;
  return with_prefix(trial.nodes_per_second) + "nodes/s, lanes " + percent(trial.lane_utilisation) + ": " +
         trial.kernel + (trial.tuning.stretch ? ", stretch " + std::to_string(*trial.tuning.stretch) : "");
}

ExitStatus run_tune(const Arguments& arguments) {
  const Problem problem =
      arguments.puzzle.empty() ? generate({.size = {9, 9}, .seed = Seed{1}}).puzzle : problem_of(arguments);
  Json json{{"trials", Json::array()}, {"best", Json::array()}};
  TuneOptions options{.plan = plan_of(arguments), .on_trial = [&](const Trial& trial) {
                        json["trials"].push_back(trial_json(trial));
                        note(arguments, trial_text(trial));
                      }};
  if (arguments.time_limit) options.trial_time = Seconds{*arguments.time_limit};
  const Tuned tuned = tune(problem, solver_options_of(arguments), options);
  for (const Trial& best : tuned.best) {
    json["best"].push_back(trial_json(best));
    if (!arguments.json) std::cout << best.device.name << ": " << trial_text(best) << '\n';
  }
  json["file"] = tuned.file.string();
  std::cout << (arguments.json ? dumped(json) : "stored in " + tuned.file.string()) << '\n';
  return finished;
}

}  // namespace cli
