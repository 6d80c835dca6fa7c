#include "solver/tolerant/round_runner.hpp"

#include "edgematch/errors.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

constexpr OutputMode tolerant_mode{.collect = true, .by_depth = true};

void grow(std::size_t& room, std::size_t needed, std::size_t step) {
  if (needed > room) room = round_up(needed + needed / 6, step);
}

}  // namespace

Layout tolerant_layout(const BucketTables& tables, StallLimit stall_limit, WalkRoom& room,
                       LayoutLimits limits) {
  const bool is_gpu = limits.traits.is_gpu();
  grow(room.levels, tables.depth() + 1, is_gpu ? 16 : 256);
  grow(room.heads, tables.heads.size(), 1024);
  grow(room.entries, tables.entries.size(), 1024);
  // A CPU runs the lanes of a group in turn, and its local memory is no nearer than the rest.
  if (!is_gpu && !limits.tuning.group_size) limits.tuning.group_size = 1;
  room.may_copy_tables = limits.tuning.group_size != 1U;
  limits.mode = tolerant_mode;
  auto layout = fit_walk(tables, room, limits, {stall_limit.least_depth, stall_limit.steps});
  if (!layout) {
    throw InputError(concat("the walk kernel cannot run this problem on ", limits.traits.info.name,
                            " with this tuning, in ", limits.local_bytes, " bytes of local memory"));
  }
  layout->kernel = Kernel::walk;
  layout->stretch = limits.tuning.stretch.value_or(layout->stretch);
  // A lone lane would soon drop the few tasks that are enough for an exact search.
  if (layout->group_size == 1) layout->tasks_per_lane = 256;
  return std::move(*layout);
}

RoundRunner::RoundRunner(Device& device, const KernelSources& sources, const Tuning& tuning, int most_levels)
    : device_(device),
      sources_(sources),
      tuning_(tuning),
      most_levels_(most_levels),
      local_bytes_(most_local_bytes(device.traits(), tuning)) {}

void RoundRunner::load(const BucketTables& tables, StallLimit stall_limit, const std::vector<Path>& roots) {
  const Traits& traits = device_.traits();
  const auto fit = [&](std::size_t local_bytes) {
    return tolerant_layout(tables, stall_limit, room_, {traits, tuning_, {}, local_bytes});
  };
  if (Layout next = fit(local_bytes_); !pool_ || !pool_->change_tree(next)) {
    local_bytes_ = start_with_fallback(traits, local_bytes_, fit,
                                       [&](Layout layout) { start_pool(std::move(layout), roots); });
  }
  pool_->fill(roots);
  phase_ = LaunchScheduler::Phase::fresh;
}

void RoundRunner::start_pool(Layout layout, const std::vector<Path>& roots) {
  describe(earlier_);
  pool_.reset();
  scheduler_ = LaunchScheduler(layout, tuning_);
  const int levels = std::min(most_levels_, static_cast<int>(room_.levels));
  pool_ = std::make_unique<TaskPool>(device_, sources_, std::move(layout), tolerant_mode, levels);
  // Some drivers finish compiling, or refuse a kernel, only at its first launch.
  pool_->fill({roots.front()});
  pool_->split();
  pool_->search(1);
}

void RoundRunner::describe(DeviceStatistics& statistics) const {
  if (!pool_) return;
  DeviceStatistics now;
  pool_->describe(now);
  const Seconds busy = earlier_.busy + now.busy;
  const Seconds searching = earlier_.busy * earlier_.lane_utilisation + now.busy * now.lane_utilisation;
  statistics.kernel = now.kernel;
  statistics.launches = earlier_.launches + now.launches;
  statistics.lane_utilisation = busy > Seconds{} ? searching / busy : 0;
  statistics.busy = busy;
}

}  // namespace edgematch::detail
