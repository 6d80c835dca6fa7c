// Fits kernels/exact/mask.cl to a tree and a device.
#include "exact/geometry.hpp"
#include "exact/kernel_table.hpp"
#include "exact/mask/mask_shape.hpp"
#include "exact/mask/mask_tables.hpp"
#include "exact/mask/pruned_kernel.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {
namespace {

namespace mask = exact::mask;

// An entry has a flag for each word of free pieces, and its low half has room for this many.
constexpr int most_words = 16 - WORD_SHIFT;

/// What a problem needs, however it is stored.
struct Sizes {
  std::size_t words = 0;
  std::size_t level_room = 0;
  std::size_t far_span = 0;
  std::size_t records = 0;
  std::size_t entries = 0;
  std::size_t filters = 0;
  /// Local memory that a group takes for other things.
  std::size_t other_bytes = 0;
};

struct Storage {
  /// 0 if the tables stay in global memory.
  std::size_t table_copies = 0;
  /// The levels in a lane's ring of far colours; 0 if it keeps them all in local memory.
  std::size_t ring = 0;
  bool local_filters = false;

  [[nodiscard]] std::size_t record_copies() const { return std::clamp<std::size_t>(table_copies, 1, 8); }
  [[nodiscard]] std::size_t entry_copies() const { return table_copies > 8 ? table_copies : 1; }

  /// Those of the levels and filters, which are in local memory even if the buckets are not.
  [[nodiscard]] std::size_t level_words(const Sizes& sizes) const {
    return sizes.level_room * (sizes.filters == 0 ? 1 : 2) + (local_filters ? sizes.filters : 0);
  }

  /// The items that a group copies to local memory.
  [[nodiscard]] std::size_t table_items(const Sizes& sizes) const {
    const std::size_t items = sizes.records * (record_copies() + 1) + sizes.entries * entry_copies();
    return level_words(sizes) + (table_copies == 0 ? 0 : items);
  }

  [[nodiscard]] MaskStorage costs(const Sizes& sizes, const LayoutLimits& limits) const {
    const std::size_t record_bytes = 16 * record_copies() + (sizes.words >= 8 ? 4 : 0);
    const std::size_t table_bytes = sizes.records * record_bytes + 4 * sizes.entries * entry_copies();
    const double in_global = exact::rate_with_global_tables(limits.traits.vendor);
    const double global_tables =
        limits.mode.tally || table_bytes > mask::cache_bytes ? mask::rate_with_uncached_buckets : in_global;
    const double global_filters =
        in_global * (4 * sizes.filters > mask::cache_bytes ? mask::rate_with_uncached_filters : 1);
    const double by_tables = table_copies > 1    ? mask::rate_with_copies
                             : table_copies == 1 ? 1
                                                 : global_tables;
    const double by_filters =
        sizes.filters == 0 ? 1 : mask::rate_with_filters * (local_filters ? 1 : global_filters);
    return {.group_bytes = sizes.other_bytes + 4 * level_words(sizes) + (table_copies == 0 ? 0 : table_bytes),
            .lane_bytes = ring == 0 ? sizes.level_room : ring + 4,
            .rate = by_tables * by_filters * (ring == 0 ? 1 : mask::rate_with_ring),
            .sides_copies = record_copies()};
  }

  [[nodiscard]] Defines defines(const Sizes& sizes) const {
    const bool has_ring = ring != 0;
    const bool local_tables = table_copies != 0;
    return {{"FAR_RING", has_ring},
            {"FAR_ROOM", has_ring ? ring : sizes.level_room},
            {"FAR_SPAN", has_ring ? sizes.far_span : 0},
            {"WINDOW_LEVELS", has_ring ? ring - sizes.far_span - mask::ring_levels_ahead : 0},
            {"LOCAL_TABLES", local_tables},
            {"RECORD_ROOM", local_tables ? sizes.records : 0},
            {"RECORD_COPIES", record_copies()},
            {"ENTRY_ROOM", local_tables ? sizes.entries : 0},
            {"ENTRY_COPIES", entry_copies()},
            {"FILTERS", sizes.filters != 0},
            {"FILTER_ROOM", local_filters ? sizes.filters : 0}};
  }
};

std::vector<Storage> storages_to_try(const Sizes& sizes, const LayoutLimits& limits) {
  std::vector<Storage> storages;
  for (const std::size_t table_copies : table_copies_to_try(limits)) {
    for (const bool local_filters : {true, false}) {
      if (local_filters && sizes.filters == 0) continue;
      storages.push_back({table_copies, 0, local_filters});
      if (sizes.level_room > 2 * mask::ring_levels && sizes.far_span <= mask::ring_levels / 2)
        storages.push_back({table_copies, mask::ring_levels, local_filters});
    }
  }
  return storages;
}

struct RatedLayout {
  Layout layout;
  double expected_rate = 0;
};

std::optional<RatedLayout> layout_with_buckets_of(const Tree& wider, const LayoutRequest& request) {
  const Tree& tree = request.tree;
  const auto positions = find_bit_positions(wider, most_words);
  const auto tables = positions ? make_mask_tables(tree, wider, *positions) : std::nullopt;
  if (!tables) return std::nullopt;

  Layout layout = base_mask_layout(request, *positions);
  const std::size_t levels = tree.depth();
  const std::size_t level_room = round_up(levels + 1, 4);
  const LocalBytes common = add_group_defines(layout, level_room, request);
  const Sizes sizes{.words = static_cast<std::size_t>(positions->words),
                    .level_room = level_room,
                    .far_span = static_cast<std::size_t>(tables->far_span),
                    .records = tables->fourth_selectors.size(),
                    .entries = tables->entries.size(),
                    .filters = tables->filters.size(),
                    .other_bytes = common.per_group};
  const auto storages = storages_to_try(sizes, request);
  std::vector<MaskStorage> costs;
  costs.reserve(storages.size());
  for (const Storage& storage : storages) costs.push_back(storage.costs(sizes, request));
  const auto shape = choose_mask_shape(costs, sizes.words, common.per_lane, request);
  if (!shape) return std::nullopt;

  const Storage& storage = storages[shape->storage];
  add_mask_lanes(layout, request, *shape, sizes.words, storage.table_items(sizes));
  layout.defines.merge(storage.defines(sizes));
  layout.search_tables = tables->arguments();
  add_keyed_sides(layout, tree, *positions, tables->entry_moves, [&](Move move) {
    return 32 * positions->word[piece_of(move)] + positions->position[move];
  });
  layout.scratch_bytes_per_lane += round_up(levels + 1, 16);
  layout.loop_passes.per_stretch += storage.ring;
  layout.description = concat("mask, ", describe(*shape, sizes.words, storage.table_copies),
                              storage.ring == 0 ? "" : ", colours in a ring",
                              sizes.filters == 0      ? ""
                              : storage.local_filters ? ", filters"
                                                      : ", filters in global memory");
  return RatedLayout{std::move(layout), shape->expected_rate};
}

std::optional<Layout> mask_layout(const LayoutRequest& request) {
  const Tree& tree = request.tree;
  if (tree.look_ahead()) return pruned_mask_layout(request);
  if (tree.keyed_links() < 2 || !is_scan_line(tree)) return std::nullopt;
  auto best = layout_with_buckets_of(tree, request);
  // Buckets for each rule may take so much room that filtering shared ones is faster.
  if (const auto wider = tree.by_family()) {
    auto filtered = layout_with_buckets_of(*wider, request);
    if (filtered && (!best || filtered->expected_rate > best->expected_rate)) best = std::move(filtered);
  }
  return best ? std::optional(std::move(best->layout)) : std::nullopt;
}

}  // namespace

KernelDescriptor mask_kernel() {
  return {.name = "mask",
          .gpu_priority = 2,
          .cpu_priority = 1,
          .looks_ahead = true,
          .fit = mask_layout,
          .tunables = {{&Tuning::table_copies, {1, 8, 32}},
                       {&Tuning::window, {6, 8, 10, 12, 14, 16, 20}},
                       {&Tuning::stretch, {16, 32, 48, 64, 128, 256}},
                       {&Tuning::group_size, {64, 96, 128, 192, 256, 384, 512, 640, 1024}}}};
}

}  // namespace edgematch::detail
