#pragma once

#include <functional>
#include <string>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/options.hpp"

namespace edgematch {

/// One kernel on one device, with one of the library's own puzzles.
struct KernelCheck {
  DeviceInfo device{};
  /// As `to_string(Kernel)`, or "guided".
  std::string kernel{};
  Size puzzle{};
  /// How it was laid out, in words.
  std::string layout{};
  /// The nodes that the host counted too.
  Count checked_nodes{};
  /// While the device was busy, in a run of about a second.
  double nodes_per_second = 0;
  /// Empty if it ran and every answer was right.
  std::string failure{};
};

struct CheckOptions {
  /// Hears of each check as it ends. It may run on any thread, but never twice at once.
  std::function<void(const KernelCheck&)> on_check{};
};

/// Runs every kernel against known answers, on all the chosen devices at once. Stored tunings are not used. A
/// device's failures are reported, not thrown.
[[nodiscard]] EDGEMATCH_API std::vector<KernelCheck> check_devices(const SolverOptions& solver = {},
                                                                   const CheckOptions& options = {});

/// All that the program's verb `devices` says.
struct DeviceReport {
  std::vector<DeviceInfo> devices{};
  std::vector<SkippedDevice> skipped{};
  std::string advice{};
  std::vector<KernelCheck> checks{};
};

}  // namespace edgematch
