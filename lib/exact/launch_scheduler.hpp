#pragma once

#include "exact/task_pool.hpp"

namespace edgematch::detail {

/// Keeps a pool's lanes supplied with tasks, and its launches about equally long.
class LaunchScheduler {
 public:
  enum class Phase { fresh, under_way };

  LaunchScheduler() = default;
  LaunchScheduler(const Layout& layout, const Tuning& tuning)
      : fixed_steps_(tuning.step_budget), steps_(8.0 * layout.short_launch_steps) {}

  /// Splits the tasks if there are too few, and searches for one launch.
  std::vector<Leaf> advance(TaskPool& pool, Phase phase);

 private:
  std::optional<unsigned> fixed_steps_;
  double steps_ = 0;
};

}  // namespace edgematch::detail
