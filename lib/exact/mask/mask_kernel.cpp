// Fits kernels/mask.cl to a tree and a device.
#include "exact/bucket_tables.hpp"
#include "exact/geometry.hpp"
#include "exact/kernel_table.hpp"
#include "exact/mask/mask_shape.hpp"
#include "exact/mask/mask_tables.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {
std::optional<Layout> pruned_mask_layout(const LayoutRequest& request);
namespace {

// An entry has a flag for each word of free pieces, and its low half has room for this many.
constexpr int most_words = 16 - WORD_SHIFT;

std::string describe(const MaskShape& shape, const MaskSizes& sizes) {
  return concat(
      "mask, groups of ", shape.group_size, ", ", sizes.words, " words, window ", shape.window,
      shape.table_copies == 0 ? ", tables in global memory" : concat(", table copies ", shape.table_copies),
      shape.ring == 0 ? "" : ", colours in a ring");
}

Defines defines_of(const MaskShape& shape, const MaskSizes& sizes, const Traits& traits) {
  namespace mask = exact::mask;
  const bool has_ring = shape.ring != 0;
  const bool local_tables = shape.table_copies != 0;
  return {{"WORDS", sizes.words},
          {"WINDOW", shape.window},
{"LEVEL_BITS", 16},
          {"SLIDE", round_up(shape.window, mask::slides_per_window) / mask::slides_per_window},
          {"FAR_RING", has_ring},
          {"FAR_ROOM", has_ring ? shape.ring : sizes.level_room},
          {"FAR_SPAN", has_ring ? sizes.far_span : 0},
          {"WINDOW_LEVELS", has_ring ? shape.ring - sizes.far_span - mask::ring_levels_ahead : 0},
          {"UNROLL", traits.is_gpu() ? mask::unrolled_steps(traits.vendor) : 1},
          {"LOCAL_TABLES", local_tables},
          {"RECORD_ROOM", local_tables ? sizes.records : 0},
          {"RECORD_COPIES", shape.record_copies()},
          {"ENTRY_ROOM", local_tables ? sizes.entries : 0},
          {"ENTRY_COPIES", shape.entry_copies()}};
}

std::optional<Layout> mask_layout(const LayoutRequest& request) {
  const Tree& tree = request.tree;
  if (tree.look_ahead()) return pruned_mask_layout(request);
  if (tree.keyed_links() < 2 || !is_scan_line(tree)) return std::nullopt;
  const auto positions = find_bit_positions(tree, most_words);
  const auto tables = positions ? make_mask_tables(tree, *positions) : std::nullopt;
  if (!tables) return std::nullopt;

  // The split kernel must agree with this one about which siblings come later.
  Tree by_position = tree;
  by_position.sort_buckets([&](Move a, Move b) { return positions->position[a] > positions->position[b]; });
  Layout layout = base_layout(BucketTables(by_position), request.mode);

  const std::size_t levels = tree.depth();
  const std::size_t level_room = round_up(levels + 1, 4);
  const MaskSizes sizes{.words = static_cast<std::size_t>(positions->words),
                        .level_room = level_room,
                        .far_span = static_cast<std::size_t>(tables->far_span),
                        .records = tables->fourth_selectors.size(),
                        .entries = tables->entries.size(),
                        .other_bytes = add_group_defines(layout, level_room, request.mode)};
  const auto shape = choose_mask_shape(sizes, request);
  if (!shape) return std::nullopt;
  set_geometry(layout, request.traits, shape->group_size, shape->local_bytes(sizes));
  layout.defines.merge(defines_of(*shape, sizes, request.traits));
  layout.search_tables = tables->arguments();
  layout.stretch = std::min(
      exact::mask::stretch,
      narrow(round_up(exact::mask::stretch_per_choice * shape->window, layout.defines.at("UNROLL"))));
  layout.scratch_bytes_per_lane = levels * round_up(4 * (sizes.words + 2), 16) + round_up(levels + 1, 16);
  layout.loop_passes = lane_loop_passes(layout, request.mode, shape->table_items(sizes), 4);
  layout.loop_passes.per_stretch += 4 * shape->window + shape->ring;
  layout.description = describe(*shape, sizes);
  return layout;
}

}  // namespace

KernelDescriptor mask_kernel() {
  return {.name = "mask",
          .gpu_priority = 2,
          .cpu_priority = 1,
          .fit = mask_layout,
          .tunables = {{&Tuning::table_copies, {1, 8, 32}},
                       {&Tuning::window, {6, 8, 10, 12, 14, 16, 20}},
                       {&Tuning::stretch, {16, 32, 48, 64, 128, 256}},
                       {&Tuning::group_size, {64, 96, 128, 192, 256, 384, 512, 640, 1024}}}};
}

}  // namespace edgematch::detail
