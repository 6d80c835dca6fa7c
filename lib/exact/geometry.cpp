#include "exact/geometry.hpp"

#include <bit>

#include "opencl/local_memory.hpp"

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
  layout.groups = resident_groups(traits, group_size, local_bytes);
}

std::size_t largest_group(const LayoutLimits& request, std::size_t at_most,
                          const std::function<std::size_t(std::size_t)>& bytes) {
  if (const auto wanted = request.tuning.group_size) {
    return *wanted <= request.traits.largest_group && bytes(*wanted) <= request.local_bytes ? *wanted : 0;
  }
  std::size_t size = std::min(at_most, request.traits.largest_group);
  size = size >= 32 ? size / 32 * 32 : std::bit_floor(size);
  while (size > 0 && bytes(size) > request.local_bytes) size = size > 32 ? size - 32 : size / 2;
  return size;
}

}  // namespace edgematch::detail
