// Fits kernels/walk.cl to a tree and a device.
#include "exact/bucket_tables.hpp"
#include "exact/geometry.hpp"
#include "exact/kernel_table.hpp"

namespace edgematch::detail {

static std::optional<Layout> walk_layout(const LayoutRequest& request) {
  const BucketTables tables(request.tree);
  // Sizes are rounded up so that similar problems share a compiled kernel.
  const std::size_t level_room = round_up(tables.depth() + 1, request.traits.is_gpu() ? 16 : 32);
  const std::size_t head_room = round_up(tables.heads.size(), 1024);
  const std::size_t entry_room = round_up(tables.entries.size(), 1024);
  Layout layout = base_layout(tables, request.mode);
  const std::size_t cursor_bytes = entry_room > UINT16_MAX ? 4 : 2;
  const std::size_t fixed_bytes = add_group_defines(layout, level_room, request.mode);
  const std::size_t piece_bytes = 8 * std::size_t{32} * tables.root.size();
  const std::size_t table_bytes = 16 * level_room + cursor_bytes * head_room + 2 * entry_room + piece_bytes;
  const std::size_t lane_bytes = cursor_bytes * level_room + 4 * tables.root.size();

  // Tables stay in global memory if they would crowd out the lanes.
  const std::size_t least_lanes = request.tuning.group_size.value_or(exact::walk::least_lanes);
  const bool local_tables = table_bytes <= request.local_bytes * 2 / 3 &&
                            fixed_bytes + table_bytes + least_lanes * lane_bytes <= request.local_bytes;
  const auto bytes = [&](std::size_t lanes) {
    return fixed_bytes + (local_tables ? table_bytes : 0) + lanes * lane_bytes;
  };
  const std::size_t group_size = largest_group(request, 512, bytes);
  if (group_size == 0) return std::nullopt;
  set_geometry(layout, request.traits, group_size, bytes(group_size));

  layout.defines.insert({{"TWINS", tables.twins},
                         {"MOST_LINKS", tables.most_links > tables.keyed_links ? 4 : tables.keyed_links},
                         {"WIDE_CURSORS", cursor_bytes == 4},
                         {"LOCAL_TABLES", local_tables},
                         {"HEAD_ROOM", local_tables ? head_room : 0},
                         {"ENTRY_ROOM", local_tables ? entry_room : 0}});
  std::vector<std::uint32_t> sizes;
  for (const std::size_t size : {tables.heads.size(), tables.entries.size(), tables.pieces.size() / 2})
    sizes.push_back(static_cast<std::uint32_t>(size));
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
