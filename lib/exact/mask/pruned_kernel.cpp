// Fits kernels/exact/pruned_mask.cl to a tree and a device.
#include "exact/mask/pruned_kernel.hpp"

#include "exact/geometry.hpp"
#include "exact/mask/mask_shape.hpp"
#include "exact/mask/pruned_tables.hpp"

namespace edgematch::detail {
namespace {

namespace mask = exact::mask;

struct PrunedStorage {
  /// 0 if the tables stay in global memory.
  std::size_t table_copies = 0;
  /// The bits of a set of colours that one lookup takes.
  std::size_t low_bits = 0;
  /// The entries are the largest table, and a step reads only one of them.
  bool local_entries = false;

  [[nodiscard]] std::size_t row_copies() const { return std::clamp<std::size_t>(table_copies, 1, 8); }
  [[nodiscard]] bool has_only_entries_global() const { return table_copies != 0 && !local_entries; }

  /// In local memory.
  [[nodiscard]] std::size_t table_words(const PrunedMaskTables& tables) const {
    const std::size_t selectors_and_planes = row_copies() == 1 ? 7 : 8 * row_copies() + 1;
    const std::size_t row_words = selectors_and_planes + tables.near_colours + (local_entries ? 32 : 0);
    return table_copies == 0
               ? 0
               : tables.rows() * row_words + tables.onward_items(low_bits) + tables.filters.size();
  }

  [[nodiscard]] double rate(const PrunedMaskTables& tables, Vendor vendor) const {
    const double by_tables = table_copies > 1    ? mask::rate_with_copies
                             : table_copies == 1 ? 1
                                                 : mask::pruned::rate_with_global_tables;
    const double by_entries = has_only_entries_global() ? mask::pruned::rate_with_global_entries(vendor) : 1;
    return by_tables * by_entries * (low_bits < tables.set_bits ? mask::pruned::rate_with_split_sets : 1);
  }
};

}  // namespace

std::optional<Layout> pruned_mask_layout(const LayoutRequest& request) {
  const auto kinds = SquareKinds::of(request.tree);
  const auto tables = kinds ? make_pruned_mask_tables(request.tree, *kinds) : std::nullopt;
  if (!tables) return std::nullopt;

  Layout layout = base_mask_layout(request, tables->positions);
  const std::size_t words = tables->positions.words;
  const std::size_t level_room = round_up(layout.levels + 1, 2);
  const LocalBytes common = add_group_defines(layout, level_room, request);
  const std::size_t other_bytes = common.per_group + 4 * level_room;
  const bool wide_slots = tables->rows() << tables->set_bits > UINT16_MAX + 1;
  std::vector<PrunedStorage> storages;
  for (const std::size_t table_copies : table_copies_to_try(request)) {
    for (const std::size_t low_bits : {tables->set_bits, (tables->set_bits + 1) / 2}) {
      if (table_copies != 0) storages.push_back({table_copies, low_bits, true});
      storages.push_back({table_copies, low_bits, false});
    }
  }
  std::vector<MaskStorage> costs;
  costs.reserve(storages.size());
  for (const PrunedStorage& storage : storages) {
    costs.push_back({.group_bytes = other_bytes + 4 * storage.table_words(*tables),
                     .lane_bytes = (wide_slots ? 4 : 2) * level_room,
                     .rate = storage.rate(*tables, request.traits.vendor),
                     .sides_copies = storage.row_copies()});
  }
  const auto shape = choose_mask_shape(costs, words, common.per_lane, request);
  if (!shape) return std::nullopt;

  const PrunedStorage& storage = storages[shape->storage];
  add_mask_lanes(layout, request, *shape, words, level_room + storage.table_words(*tables));
  layout.source_file = "pruned_mask.cl";
  layout.defines.insert({{"MOVES", tables->positions.position.size()},
                         {"ROWS", tables->rows()},
                         {"UNFILTERED_ROWS", tables->unfiltered_rows},
                         {"NEAR_COLOURS", tables->near_colours},
                         {"SET_BITS", tables->set_bits},
                         {"LOW_BITS", storage.low_bits},
                         {"BLOCK_ITEMS", tables->block_items(storage.low_bits)},
                         {"FILTER_ITEMS", tables->filters.size()},
                         {"ROTATED_WORD", tables->positions.has_rotated_word},
                         {"WIDE_SLOTS", wide_slots},
                         {"LOCAL_TABLES", storage.table_copies != 0},
                         {"LOCAL_ENTRIES", storage.local_entries},
                         {"ROW_COPIES", storage.row_copies()},
                         {"INLINE_PTX", request.traits.takes_inline_ptx}});
  layout.search_tables = tables->arguments(storage.low_bits);
  add_keyed_sides(layout, request.tree, tables->positions, tables->entry_moves, [&](Move move) {
    return toggle_fields(request.tree, tables->positions, piece_of(move)) % 256;
  });
  layout.description = concat("mask with look-ahead, ", describe(*shape, words, storage.table_copies),
                              storage.low_bits < tables->set_bits ? ", sets in halves" : "",
                              storage.has_only_entries_global() ? ", entries in global memory" : "");
  return layout;
}

}  // namespace edgematch::detail
