#include "exact/geometry.hpp"

#include <bit>

#include "opencl/occupancy.hpp"

namespace edgematch::detail {

std::size_t add_group_defines(Layout& layout, std::size_t level_room, const OutputMode& mode) {
  constexpr std::size_t totals_and_padding = 256;
  const std::size_t columns = std::clamp<std::size_t>(std::bit_floor(1024 / level_room), 1, 8);
  layout.defines["COLLECT"] = mode.collect ? 1 : 0;
  layout.defines["LEVEL_ROOM"] = level_room;
  layout.defines["DEPTH_COLUMNS"] = columns;
  layout.defines["STRETCHES_PER_IDLE_CHECK"] = exact::stretches_per_idle_check;
  return totals_and_padding + (mode.by_depth ? 4 * level_room * columns : 0);
}

void set_geometry(Layout& layout, const Traits& traits, std::size_t group_size, std::size_t local_bytes) {
  layout.defines["GROUP_SIZE"] = layout.group_size = group_size;
  layout.defines["IDLE_LIMIT"] = (group_size + exact::lanes_per_idle_lane - 1) / exact::lanes_per_idle_lane;
  layout.local_bytes = local_bytes;
  layout.groups = traits.units * groups_per_unit(traits, group_size, local_bytes);
  layout.counts_resident_groups = true;
}

LoopPasses lane_loop_passes(const Layout& layout, const OutputMode& mode, std::size_t table_items,
                            std::size_t passes_per_level) {
  // A stretch may load a task and hand over a leaf, and the launch ends with parking one. The rest is a
  // reserve for the loops that a driver enters once even if no lane needs them.
  const std::size_t path = 64 + passes_per_level * layout.levels;
  return {.per_launch = 8000 + table_items / layout.group_size + path,
          .per_stretch = (mode.collect ? 2 : 1) * path,
          .per_step = 2};
}

}  // namespace edgematch::detail
