#pragma once

// How many lanes and groups fit a device, for the kernels that keep their lanes in local memory.
#include "exact/layout.hpp"

namespace edgematch::detail {

/// Adds what kernels/group.cl and kernels/lanes.cl need. Returns the local memory that this takes.
std::size_t add_group_defines(Layout& layout, std::size_t level_room, const OutputMode& mode);

/// Sets the group size, its local memory, and the number of groups that then fit the device.
void set_geometry(Layout& layout, const Traits& traits, std::size_t group_size, std::size_t local_bytes);

/// The largest group, in whole warps if any fits, for which `bytes` is within the limit. 0 if there is none.
std::size_t largest_group(const LayoutLimits& request, std::size_t at_most,
                          const std::function<std::size_t(std::size_t)>& bytes);

}  // namespace edgematch::detail
