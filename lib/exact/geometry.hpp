#pragma once

// How many lanes and groups fit a device, for the kernels that keep their lanes in local memory.
#include "exact/layout.hpp"

namespace edgematch::detail {

struct LocalBytes {
  std::size_t per_group = 0;
  std::size_t per_lane = 0;
};

/// Adds what kernels/exact/group.cl and kernels/exact/lanes.cl need. Returns the local memory that this
/// takes.
LocalBytes add_group_defines(Layout& layout, std::size_t level_room, const LayoutRequest& request);

/// Sets the group size, its local memory, and the number of groups that then fit the device.
void set_geometry(Layout& layout, const Traits& traits, std::size_t group_size, std::size_t local_bytes);

/// For a kernel that copies so many table items at its start, and makes so many passes of loops for each
/// level of a task that it loads or stores. Call it after `set_geometry`.
LoopPasses lane_loop_passes(const Layout& layout, const OutputMode& mode, std::size_t table_items,
                            std::size_t passes_per_level);

}  // namespace edgematch::detail
