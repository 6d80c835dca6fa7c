// Fits kernels/pruned_mask.cl to a tree and a device.
#include <cstdlib>
#include "exact/bucket_tables.hpp"
#include "exact/geometry.hpp"
#include "exact/mask/pruned_tables.hpp"
#include "opencl/occupancy.hpp"

namespace edgematch::detail {
static std::size_t X(const char* n, std::size_t d) { const char* v = std::getenv(n); return v ? std::atoi(v) : d; }

std::optional<Layout> pruned_mask_layout(const LayoutRequest& request);
std::optional<Layout> pruned_mask_layout(const LayoutRequest& request) {
  const Tree& tree = request.tree;
  const auto kinds = SquareKinds::of(tree);
  const auto tables = kinds ? make_pruned_mask_tables(tree, *kinds) : std::nullopt;
  if (!tables) return std::nullopt;
  Tree by_position = tree;
  by_position.sort_buckets([&](Move a, Move b) { return tables->positions.position[a] > tables->positions.position[b]; });
  Layout layout = base_layout(BucketTables(by_position), request.mode);
  const std::size_t levels = tree.depth();
  const std::size_t level_room = round_up(levels + 1, 4);
  const std::size_t words = tables->positions.words;
  const std::size_t low = std::min(X("XL", 12), tables->set_bits), nc = X("XN", 1), rc = X("XR", 8), window = X("XW", 6), local = X("XT", 1);
  const std::size_t rows = tables->rows();
  const std::size_t fixed = add_group_defines(layout, level_room, request.mode) + 4 * level_room +
    local * (rows * (rc == 1 ? 24 : 32 * rc) + rows * (4 + 128) + rows * tables->near_colours * 4 * nc + 4 * tables->onward_items(low));
  const std::size_t lane = window * 4 * (words + 2) + 2 * tables->slots;
  if (fixed > request.local_bytes) return std::nullopt;
  const std::size_t step = X("XS", 64);
  std::size_t group = request.traits.is_gpu() ? std::min(X("XG", 1024), (request.local_bytes - fixed) / lane / step * step) : request.traits.core_lanes;
  set_geometry(layout, request.traits, group, fixed + group * lane);
  layout.source_file = "pruned_mask.cl";
  layout.defines.merge(Defines{{"WORDS", words}, {"WINDOW", window}, {"SLIDE", X("XD", (window + 2) / 3)}, {"LEVEL_BITS", 8},
    {"UNROLL", request.traits.is_gpu() ? X("XU", 6) : 1}, {"MOVES", tables->positions.position.size()}, {"ROWS", rows},
    {"UNFILTERED_ROWS", tables->unfiltered_rows}, {"NEAR_COLOURS", tables->near_colours}, {"SET_BITS", tables->set_bits},
    {"LOW_BITS", low}, {"BLOCK_ITEMS", tables->block_items(low)}, {"SLOT_ROOM", tables->slots}, {"LOCAL_TABLES", local},
    {"ROW_COPIES", local ? rc : 1}, {"NEAR_COPIES", local ? nc : 1}, {"VARIANT", X("XV", 0)}});
  layout.search_tables = tables->arguments(low);
  layout.stretch = 48;
  layout.scratch_bytes_per_lane = levels * round_up(4 * (words + 2), 16);
  layout.loop_passes = lane_loop_passes(layout, request.mode, fixed / 4, 4);
  layout.description = concat("mask, groups of ", group, ", W", words, " rows ", rows, " fixed ", fixed);
  return layout;
}

}  // namespace edgematch::detail
