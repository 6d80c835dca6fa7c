// Fits kernels/mask.cl to a tree and a device.
#include "exact/bucket_tables.hpp"
#include "exact/geometry.hpp"
#include "exact/kernel_table.hpp"
#include "exact/mask/mask_tables.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {
namespace {

// An entry has a flag for each word of free pieces, and its low half has room for this many.
constexpr int most_words = 16 - WORD_SHIFT;

/// Local memory can hold more lanes, which hide its latency, or wider windows, which spill less often. This
/// picks the balance, and returns the group size and the window.
std::pair<std::size_t, std::size_t> divide_local_memory(
    const LayoutRequest& request, const std::function<std::size_t(std::size_t, std::size_t)>& bytes) {
  const Tuning& tuning = request.tuning;
  std::size_t lanes = 0;
  std::size_t window = 0;
  for (const unsigned least_window : {14, 12, 8}) {
    window = tuning.window.value_or(least_window);
    lanes = largest_group(request, 1024, [&](std::size_t size) { return bytes(size, window); });
    // A launch lasts as long as the busiest of a unit's four warp schedulers, so they get equal shares.
    if (!tuning.group_size && lanes > 128) lanes = lanes / 128 * 128;
    if (lanes >= (least_window == 14 ? exact::mask::enough_lanes : exact::mask::least_lanes)) break;
  }
  while (!tuning.window && window < exact::mask::widest_window &&
         bytes(lanes, window + 1) <= request.local_bytes)
    ++window;
  return {lanes, window};
}

std::optional<Layout> mask_layout(const LayoutRequest& request) {
  const Tree& tree = request.tree;
  if (tree.keyed_links() < 2 || !is_scan_line(tree)) return std::nullopt;
  const auto positions = find_bit_positions(tree, most_words);
  const auto tables = positions ? make_mask_tables(tree, *positions) : std::nullopt;
  if (!tables) return std::nullopt;

  // The split kernel must agree with this one about which siblings come later.
  Tree by_position = tree;
  by_position.sort_buckets([&](Move a, Move b) { return positions->position[a] > positions->position[b]; });
  Layout layout = base_layout(BucketTables(by_position), request.mode);

  const std::size_t words = positions->words;
  const std::size_t level_room = round_up(tree.depth() + 1, 4);
  const std::size_t record_room = tables->fourth_selectors.size();
  const std::size_t choice_bytes = 4 * (words + 2);
  // Copies remove bank conflicts, which is worth a fifth of the local memory.
  const std::size_t copies = request.tuning.table_copies.value_or(
      request.traits.is_gpu() && exact::mask::table_copies * 16 * record_room <= request.local_bytes / 5
          ? exact::mask::table_copies
          : 1);
  const std::size_t record_copies = std::min<std::size_t>(copies, 8);
  const std::size_t entry_copies = copies > 8 ? copies : 1;
  const std::size_t fixed_bytes = add_group_defines(layout, level_room, request.mode) + 4 * level_room +
                                  record_room * (16 * record_copies + (words >= 8 ? 4 : 0)) +
                                  4 * tables->entries.size() * entry_copies;
  const auto bytes = [&](std::size_t lanes, std::size_t window) {
    return fixed_bytes + lanes * window * choice_bytes + round_up(lanes, 128) * level_room;
  };
  const auto [group_size, window] = divide_local_memory(request, bytes);
  if (group_size < (request.tuning.kernel == Kernel::mask ? 1 : exact::mask::least_lanes))
    return std::nullopt;
  set_geometry(layout, request.traits, group_size, bytes(group_size, window));

  layout.defines.insert(
      {{"WORDS", words},
       {"WINDOW", window},
       {"SLIDE", (window + exact::mask::slides_per_window - 1) / exact::mask::slides_per_window},
       {"UNROLL", request.traits.is_gpu() ? 16 : 1},
       {"RECORD_ROOM", record_room},
       {"RECORD_COPIES", record_copies},
       {"ENTRY_ROOM", tables->entries.size()},
       {"ENTRY_COPIES", entry_copies}});
  layout.search_tables = tables->arguments();
  layout.stretch = exact::mask::stretch;
  layout.scratch_bytes_per_lane = choice_bytes * tree.depth();
  layout.description = concat("mask, groups of ", group_size, ", ", words, " words, window ", window,
                              ", table copies ", copies);
  return layout;
}

}  // namespace

KernelDescriptor mask_kernel() {
  return {.name = "mask",
          .gpu_priority = 2,
          .cpu_priority = 1,
          .fit = mask_layout,
          .tunables = {{&Tuning::table_copies, {1, 8, 32}},
                       {&Tuning::window, {8, 10, 12, 14, 16, 20}},
                       {&Tuning::stretch, {32, 48, 64, 128, 256}},
                       {&Tuning::group_size, {64, 128, 256, 384, 512, 640, 1024}}}};
}

}  // namespace edgematch::detail
