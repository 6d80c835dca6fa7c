#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/options.hpp"

namespace edgematch {

struct Trial {
  DeviceInfo device{};
  Tuning tuning{};
  /// The layout that this gave, in words.
  std::string kernel{};
  double nodes_per_second = 0;
  double lane_utilisation = 0;
  /// Why it is out: it does not fit, or it counted wrongly. Empty if it ran.
  std::string failure{};
};

struct TuneOptions {
  PlanOptions plan{};
  Seconds trial_time{0.4};
  std::function<void(const Trial&)> on_trial{};
  /// Ends the tuning early; nothing more is stored.
  std::stop_token stop{};
};

struct Tuned {
  /// One for each device.
  std::vector<Trial> best{};
  std::filesystem::path file{};
};

/// Finds each device's fastest tuning for problems like this one, and stores it in the tuning file.
/// Every trial searches the same subtrees, and must get the same counts.
EDGEMATCH_API Tuned tune(const Problem& problem, const SolverOptions& solver = {},
                         const TuneOptions& options = {});

}  // namespace edgematch
