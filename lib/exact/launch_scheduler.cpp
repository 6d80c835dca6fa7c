#include "exact/launch_scheduler.hpp"

namespace edgematch::detail {
namespace {

void split_if_short(TaskPool& pool, int most_passes) {
  const std::size_t wanted = pool.lanes() * pool.layout().tasks_per_lane;
  for (int pass = 0; pass < most_passes && pool.tasks() > 0 && pool.tasks() < wanted; ++pass) {
    if (!pool.split()) return;
  }
}

}  // namespace

std::vector<Leaf> LaunchScheduler::advance(TaskPool& pool, Phase phase) {
  split_if_short(pool, phase == Phase::fresh ? pool.layout().levels : exact::tail_split_passes);
  // With too few tasks to go round, come back soon to split them again.
  const bool is_short_of_tasks = pool.tasks() < 2 * pool.lanes();
  const unsigned steps = is_short_of_tasks ? pool.layout().short_launch_steps : sizer_.steps();
  auto launch = pool.search(fixed_steps_.value_or(steps));
  if (!is_short_of_tasks && !launch.overflowed) sizer_.measure(steps, launch.used_budget, launch.time);
  return std::move(launch.leaves);
}

}  // namespace edgematch::detail
