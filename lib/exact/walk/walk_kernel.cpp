// Fits kernels/walk.cl to a tree and a device.
#include "exact/walk/walk_kernel.hpp"

#include "exact/geometry.hpp"
#include "exact/kernel_table.hpp"

namespace edgematch::detail {

static std::optional<Layout> walk_layout(const LayoutRequest& request) {
  const BucketTables tables(request.tree);
  // Sizes are rounded up so that similar problems share a compiled kernel.
  return fit_walk(tables,
                  {round_up(tables.depth() + 1, request.traits.is_gpu() ? 16 : 32),
                   round_up(tables.heads.size(), 1024), round_up(tables.entries.size(), 1024)},
                  request);
}

std::optional<Layout> fit_walk(const BucketTables& tables, const WalkRoom& room, const LayoutLimits& limits,
                               const std::vector<std::uint32_t>& notes) {
  Layout layout = base_layout(tables, limits.mode);
  const std::size_t cursor_bytes = room.entries > UINT16_MAX ? 4 : 2;
  const std::size_t fixed_bytes = add_group_defines(layout, room.levels, limits.mode);
  const std::size_t piece_bytes = (tables.tolerant ? 16 : 8) * std::size_t{32} * tables.root.size();
  const std::size_t table_bytes =
      16 * room.levels + cursor_bytes * room.heads + 2 * room.entries + piece_bytes;
  const std::size_t lane_bytes = cursor_bytes * room.levels + 4 * tables.root.size();

  // Tables stay in global memory if they would crowd out the lanes.
  const std::size_t least_lanes = limits.tuning.group_size.value_or(exact::walk::least_lanes);
  const bool local_tables = room.may_copy_tables && table_bytes <= limits.local_bytes * 2 / 3 &&
                            fixed_bytes + table_bytes + least_lanes * lane_bytes <= limits.local_bytes;
  const auto bytes = [&](std::size_t lanes) {
    return fixed_bytes + (local_tables ? table_bytes : 0) + lanes * lane_bytes;
  };
  const std::size_t group_size = largest_group(limits, 512, bytes);
  if (group_size == 0) return std::nullopt;
  set_geometry(layout, limits.traits, group_size, bytes(group_size));

  layout.defines.insert({{"TWINS", tables.twins},
                         {"MOST_LINKS", tables.most_links > tables.keyed_links ? 4 : tables.keyed_links},
                         {"WIDE_CURSORS", cursor_bytes == 4},
                         {"LOCAL_TABLES", local_tables},
                         {"HEAD_ROOM", local_tables ? room.heads : 0},
                         {"ENTRY_ROOM", local_tables ? room.entries : 0}});
  std::vector<std::uint32_t> sizes;
  for (const std::size_t size : {tables.heads.size(), tables.entries.size(), tables.pieces.size() / 2})
    sizes.push_back(static_cast<std::uint32_t>(size));
  sizes.insert(sizes.end(), notes.begin(), notes.end());
  layout.search_tables = layout.split_tables;
  layout.search_tables.push_back(bytes_of(sizes));
  layout.stretch = exact::walk::stretch;
  layout.description =
      concat("walk, groups of ", group_size, ", tables in ", local_tables ? "local" : "global", " memory");
  return layout;
}

KernelDescriptor walk_kernel() {
  return {.name = "walk",
          .gpu_priority = 1,
          .cpu_priority = 2,
          .fit = walk_layout,
          .tunables = {{&Tuning::stretch, {32, 48, 64, 128, 256}},
                       {&Tuning::group_size, {64, 128, 256, 384, 512, 640, 1024}}}};
}

}  // namespace edgematch::detail
