// Fits kernels/exact/walk.cl to a tree and a device.
#include "exact/bucket_tables.hpp"
#include "exact/geometry.hpp"
#include "exact/kernel_table.hpp"
#include "opencl/occupancy.hpp"

namespace edgematch::detail {

static std::optional<Layout> walk_layout(const LayoutRequest& request) {
  const BucketTables tables(request.tree);
  // Sizes are rounded up so that similar problems share a compiled kernel.
  const std::size_t level_room = round_up(tables.depth() + 1, request.traits.is_gpu() ? 16 : 32);
  const std::size_t head_room = round_up(tables.heads.size(), 1024);
  const std::size_t entry_room = round_up(tables.entries.size(), 1024);
  Layout layout = base_layout(tables, request.mode);
  const std::size_t cursor_bytes = entry_room > UINT16_MAX ? 4 : 2;
  const LocalBytes common = add_group_defines(layout, level_room, request);
  const std::size_t fixed_bytes = common.per_group;
  const std::size_t piece_bytes = 8 * std::size_t{32} * tables.root.size();
  const std::size_t table_bytes = 16 * level_room + cursor_bytes * head_room + 2 * entry_room + piece_bytes;
  const std::size_t lane_bytes = common.per_lane + cursor_bytes * level_room + 4 * tables.root.size();

  struct Fit {
    std::size_t group_size;
    std::size_t bytes;
    double lanes_per_unit;
  };
  const auto fit_beside = [&](std::size_t shared_bytes) {
    const auto bytes = [&](std::size_t lanes) { return shared_bytes + lanes * lane_bytes; };
    const std::size_t size = fullest_group_size(
        request.traits, group_sizes(request.traits, request.tuning, 512), request.local_bytes, bytes);
    return Fit{
        size, bytes(size),
        size == 0 ? 0 : static_cast<double>(size * groups_per_unit(request.traits, size, bytes(size)))};
  };
  // Tables stay in global memory if they would crowd out the lanes.
  const Fit with_tables = fit_beside(fixed_bytes + table_bytes);
  const Fit alone = fit_beside(fixed_bytes);
  if (alone.group_size == 0) return std::nullopt;
  const bool local_tables = with_tables.lanes_per_unit >=
                            alone.lanes_per_unit * exact::rate_with_global_tables(request.traits.vendor);
  const Fit& chosen = local_tables ? with_tables : alone;
  set_geometry(layout, request.traits, chosen.group_size, chosen.bytes);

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
  // Loading a task looks for each of its moves in a bucket.
  layout.loop_passes = lane_loop_passes(layout, request.mode, local_tables ? table_bytes / 2 : 0,
                                        3 + longest_bucket(request.tree) + tables.longest_options);
  layout.loop_passes.per_step += tables.longest_options;
  if (request.tree.look_ahead()) layout.scratch_bytes_per_lane = 4 * (tables.depth() + std::size_t{1});
  layout.stretch = exact::walk::stretch;
  layout.description =
      concat("walk", request.tree.look_ahead() ? " with look-ahead" : "", ", groups of ", chosen.group_size,
             ", tables in ", local_tables ? "local" : "global", " memory");
  return layout;
}

KernelDescriptor walk_kernel() {
  return {.name = "walk",
          .gpu_priority = 1,
          .cpu_priority = 2,
          .looks_ahead = true,
          .fit = walk_layout,
          .tunables = {{&Tuning::stretch, {32, 48, 64, 128, 256}},
                       {&Tuning::group_size, {64, 128, 256, 384, 512, 640, 1024}}}};
}

}  // namespace edgematch::detail
