#include "exact/geometry.hpp"

#include <bit>

#include "opencl/occupancy.hpp"

namespace edgematch::detail {

LocalBytes add_group_defines(Layout& layout, std::size_t level_room, const LayoutRequest& request) {
  const OutputMode& mode = request.mode;
  constexpr std::size_t totals_and_padding = 256;
  const std::size_t depth_room = std::min(exact::depth_counter_bytes, request.local_bytes / 64);
  const std::size_t columns = std::clamp<std::size_t>(std::bit_floor(depth_room / (4 * level_room)), 1, 8);
  layout.defines["COLLECT"] = mode.collect ? 1 : 0;
  layout.defines["LANES_DRIFT"] = request.traits.lanes_drift ? 1 : 0;
  layout.defines["LEVEL_ROOM"] = level_room;
  layout.defines["DEPTH_COLUMNS"] = columns;
  layout.defines["STRETCHES_PER_IDLE_CHECK"] = exact::stretches_per_idle_check;
  const std::size_t tally_room = std::min(exact::local_tally_bytes, request.local_bytes / 3);
  const std::size_t local_levels =
      mode.tally ? std::min(level_room, tally_room / (4 * layout.tally_moves)) : 0;
  layout.defines["TALLY_LOCAL_LEVELS"] = local_levels;
  return {totals_and_padding + (mode.by_depth ? 4 * level_room * columns : 0) +
              (request.has_cuts() ? 4 * level_room : 0) + 4 * local_levels * layout.tally_moves,
          mode.tally ? 4 * level_room : 0};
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
  const std::size_t path = 64 + (passes_per_level + (mode.tally ? 2 : 0)) * layout.levels;
  const std::size_t tally_items = 2 * layout.defines.at("TALLY_LOCAL_LEVELS") * layout.tally_moves;
  return {.per_launch = 8000 + (table_items + tally_items) / layout.group_size + path,
          .per_stretch = (mode.collect ? 2 : 1) * path,
          .per_step = 2};
}

}  // namespace edgematch::detail
