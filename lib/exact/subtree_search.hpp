#pragma once

#include "dispatch/sizers.hpp"
#include "exact/task_pool.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {

struct SubtreeSearchSetup {
  const KernelSources& sources;
  const Plan& plan;
  OutputMode mode;
  /// Tried in turn until one fits the problem.
  std::vector<Tuning> tunings;
  /// The self-test takes its subtrees from below this node.
  Path example{};
};

struct RunHooks {
  /// Gets leaves that the host has checked. May be empty.
  std::function<void(std::vector<Leaf>&)> on_leaves{};
  /// Asked after each launch, with the nodes and device time of this run so far. May be empty.
  std::function<bool(std::uint64_t nodes, Seconds busy)> keep_going{};
  /// A tree with a merit needs these two. They give the cuts for each launch, and hear what it saw.
  std::function<MeritCuts()> cuts{};
  std::function<void(const MeritSample&)> on_sample{};
};

struct RunOutcome {
  /// If not, the counts are of the part that was searched.
  bool finished = false;
  SubtreeCounts counts{};
  Seconds busy{};
};

/// Searches subtrees of one plan on one device. Drivers and cards do give wrong answers, so each run includes
/// a subtree that the host has counted, and the host checks every leaf.
class SubtreeSearch {
 public:
  /// Builds the kernel and tests it. Throws DeviceError.
  SubtreeSearch(Device& device, const SubtreeSearchSetup& setup);

  /// Searches below each root. There may be at most `TaskPool::most_subtrees`, and none shallower than the
  /// tree's `host_depth`.
  RunOutcome run(std::vector<Path> roots, const RunHooks& hooks = {});

  /// Throws DeviceError unless the device gets these right.
  void test_kernels(std::span<const KnownAnswer> answers);

  void describe(DeviceStatistics& statistics) const;

 private:
  void start(Device& device, const SubtreeSearchSetup& setup, const Tuning& tuning);
  /// Splits the tasks up to so many times if there are too few, and searches for one launch.
  std::vector<Leaf> launch(int most_splits);
  void check_leaves(const std::vector<Leaf>& leaves, const std::vector<Path>& roots) const;

  const Tree& tree_;
  OutputMode mode_;
  std::vector<KnownAnswer> known_answers_;
  std::unique_ptr<TaskPool> pool_;
  std::optional<unsigned> fixed_steps_;
  LaunchSizer sizer_;
  std::size_t runs_ = 0;
};

}  // namespace edgematch::detail
