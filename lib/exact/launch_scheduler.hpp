#pragma once

#include "dispatch/sizers.hpp"
#include "exact/task_pool.hpp"

namespace edgematch::detail {

/// Keeps a pool's lanes supplied with tasks, and its launches about equally long.
class LaunchScheduler {
 public:
  enum class Phase { fresh, under_way };

  LaunchScheduler() = default;
  LaunchScheduler(const Layout& layout, const Tuning& tuning)
      : fixed_steps_(tuning.step_budget), sizer_(8 * layout.short_launch_steps) {}

  /// Splits the tasks if there are too few, and searches for one launch.
  std::vector<Leaf> advance(TaskPool& pool, Phase phase);

 private:
  std::optional<unsigned> fixed_steps_;
  LaunchSizer sizer_;
};

}  // namespace edgematch::detail
