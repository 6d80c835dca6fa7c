#include <algorithm>
#include <iomanip>
#include <iostream>

#include "system.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct DevicesArguments : Arguments {
  bool check = false;
};

void print_devices(const DeviceReport& report) {
  for (const DeviceInfo& device : report.devices) {
    std::cout << static_cast<unsigned>(device.index) << "  " << to_string(device.kind) << "  " << device.name
              << ": " << device.compute_units << " compute units, " << (device.global_memory_bytes >> 20U)
              << " MiB, " << (device.local_memory_bytes >> 10U) << " KiB local (" << device.platform << ", "
              << device.driver << ")\n";
  }
}

/// With no device at all, the advice lists these.
void print_skipped(const DeviceReport& report, std::ostream& out) {
  if (report.devices.empty()) return;
  for (const SkippedDevice& device : report.skipped)
    out << "Skipped " << device.name << " (" << device.platform << "): " << device.reason << '\n';
}

void print_check(const KernelCheck& check) {
  std::cout << static_cast<unsigned>(check.device.index) << "  " << std::left << std::setw(7) << check.kernel
            << std::setw(7) << to_string(check.puzzle);
  if (!check.failure.empty()) {
    std::cout << "FAILED: " << check.failure << '\n';
    return;
  }
  std::cout << "right on " << with_commas(check.checked_nodes) << " nodes; "
            << with_prefix(check.nodes_per_second) << "nodes/s (" << check.layout << ")\n";
}

std::vector<KernelCheck> run_checks(const DevicesArguments& options) {
  Waiting waiting(options, "counting the known answers");
  SolverOptions solver = options.values.read<SolverOptions>();
  // No launch of a check takes a tenth of this.
  solver.hang_limit = Seconds{30};
  return check_devices(solver, {[&](const KernelCheck& check) {
                         waiting.set_text("checked " + check.kernel + " on the " + to_string(check.puzzle));
                       }});
}

ExitStatus run_devices(const DevicesArguments& options) {
  if (!options.check && !options.values.given.empty())
    throw InputError("--device, --memory and --kernels need --check");
  DeviceReport report;
  // The checks come first, since Waiting must be made before a driver starts its threads.
  if (options.check) report.checks = run_checks(options);
  report.devices = list_devices();
  report.skipped = list_skipped_devices();
  report.advice = device_advice();
  const auto failures = std::count_if(report.checks.begin(), report.checks.end(),
                                      [](const KernelCheck& check) { return !check.failure.empty(); });
  if (options.json) {
    std::cout << format_json(report) << '\n';
  } else if (options.check) {
    std::cout << "edgematch " << version() << " on " << system_name() << '\n';
    print_devices(report);
    print_skipped(report, std::cout);
    std::cout << '\n';
    for (const KernelCheck& check : report.checks) print_check(check);
    std::cout << '\n'
              << report.checks.size() - failures << " of " << report.checks.size()
              << " checks passed. In a bug report, please paste all of this.\n";
  } else {
    print_devices(report);
    print_skipped(report, std::cerr);
  }
  std::cerr << report.advice;
  return report.devices.empty() || failures > 0 ? device_or_disk_failure : finished;
}

}  // namespace

void add_devices(CommandLine& line) {
  DevicesArguments& options = line.verb("devices", run_devices, "List the OpenCL devices, or check them",
                                        "devices\n  edgematch devices --check");
  line.flag("--check", options.check, "Run every kernel against known answers, and print a report");
  line.offer<SolverOptions>({"Tuning"});
}

}  // namespace cli
