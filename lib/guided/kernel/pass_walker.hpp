#pragma once

#include <functional>

#include "dispatch/sizers.hpp"
#include "edgematch/result.hpp"
#include "guided/kernel/guided_layout.hpp"
#include "ledger/unit_ranges.hpp"
#include "opencl/device.hpp"

namespace edgematch::detail {

/// Which nodes a walk hands back. A node that is no whole board must also reach its level's `trunk_cut`.
struct ReportLimits {
  int least_depth = 0;
  int most_faults = 0;
  /// For sampling. A node's priority is its merit plus `spread` for each leading zero of its hash, so one in
  /// two nodes gains one spread, one in four two, and so on.
  int least_priority = any_merit;
  int spread = 0;
};

/// A node as the device gave it, before `checked_node` has replayed it.
struct ReportedNode {
  int priority = 0;
  SidePath path;
};

/// Throws DeviceError if the node is not in the pass.
PartialBoard checked_node(const Pass& pass, const ReportedNode& reported);

struct WalkHooks {
  std::function<ReportLimits()> report_limits;
  /// Called after each launch, with what it reported and the nodes so far. Returns false to stop.
  std::function<bool(std::vector<ReportedNode>& reported, std::uint64_t nodes)> on_launch;
};

struct WalkOutcome {
  bool finished = false;
  PassCounts counts;
};

/// Walks units of one plan's passes on a device, in memory that does not depend on their width. Throws
/// DeviceError if the device's reports do not add up.
class PassWalker {
 public:
  /// Builds the kernel, and tests it on a pass that the host counts too.
  PassWalker(Device& device, const KernelSources& sources, const Tuning& tuning, const GuidedPlan& plan);

  WalkOutcome walk(const Pass& pass, UnitRange units, const WalkHooks& hooks);
  /// Adds the launches since the last call to these statistics.
  void describe(DeviceStatistics& statistics);

 private:
  [[nodiscard]] std::size_t lanes() const { return layout_.groups * layout_.group_size; }
  [[nodiscard]] unsigned least_steps() const {
    return device_.traits().is_gpu() ? guided::least_gpu_steps : guided::least_cpu_steps;
  }
  void start(const KernelSources& sources, std::size_t most_groups);
  void allocate_tables();
  void allocate_stacks();
  std::size_t count_resident_groups(std::size_t groups);
  void test_kernel();
  GuidedParams load(const Pass& pass, UnitRange units);
  GuidedReport launch(GuidedParams& params, uint tasks_taken);
  std::vector<ReportedNode> read_boards(std::size_t count);
  PassCounts read_counts();

  Device& device_;
  const GuidedPlan& plan_;
  Tuning tuning_;
  GuidedLayout layout_;
  CompiledKernel kernel_;
  enum Argument { control, tables, empty_board, trunk_cuts, frames, parked, boards, totals, argument_count };
  std::array<Buffer, argument_count> buffers_;
  LaunchSizer sizer_;
  std::uint32_t serial_ = 0;

  // Since the last `describe`.
  std::uint64_t launches_ = 0;
  Seconds busy_{};
  Seconds searching_{};
};

}  // namespace edgematch::detail
