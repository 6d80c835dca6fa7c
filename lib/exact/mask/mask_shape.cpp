#include "exact/mask/mask_shape.hpp"

#include "exact/bucket_tables.hpp"
#include "exact/geometry.hpp"
#include "opencl/occupancy.hpp"

namespace edgematch::detail {
namespace {

namespace mask = exact::mask;

std::size_t lanes_per_unit(const MaskShape& shape, const Traits& traits) {
  return shape.group_size * groups_per_unit(traits, shape.group_size, shape.local_bytes);
}

std::size_t choice_bytes(std::size_t words, const LayoutRequest& request) {
  return 4 * (words + 2) + (request.has_cuts() ? sizeof(SideMerit::Sides) : 0);
}

std::size_t keyed_sides_items(std::size_t words, std::size_t copies, const LayoutRequest& request) {
  return request.has_cuts() ? 32 * words * copies : 0;
}

/// constants.hpp explains each factor.
double expected_rate(const MaskShape& shape, const LayoutLimits& limits) {
  const Traits& traits = limits.traits;
  const std::size_t lanes = lanes_per_unit(shape, traits);
  const std::size_t warps = lanes / shape.group_size * round_up(shape.group_size, traits.warp_lanes);
  const std::size_t rounds = round_up(warps, mask::lanes_per_round) / mask::lanes_per_round;
  const auto window_squared = static_cast<double>(shape.window * shape.window);
  return static_cast<double>(lanes) / (mask::rounds_of_latency + static_cast<double>(rounds)) *
         window_squared /
         (window_squared + (limits.mode.tally ? mask::spill_cost_of_tally : mask::spill_cost));
}

}  // namespace

std::vector<std::size_t> table_copies_to_try(const LayoutLimits& limits) {
  if (limits.tuning.table_copies) return {*limits.tuning.table_copies};
  if (limits.traits.is_gpu()) return {1, 0, mask::table_copies};
  return {1, 0};
}

std::optional<MaskShape> choose_mask_shape(const std::vector<MaskStorage>& ways, std::size_t words,
                                           std::size_t other_lane_bytes, const LayoutRequest& request) {
  const Tuning& tuning = request.tuning;
  const std::size_t least_lanes = tuning.kernel == Kernel::mask ? 1 : mask::least_lanes;
  std::optional<MaskShape> best;
  for (const std::size_t group_size : group_sizes(request.traits, tuning, 1024)) {
    for (std::size_t window = tuning.window.value_or(mask::narrowest_window);
         window <= tuning.window.value_or(mask::widest_window); ++window) {
      for (std::size_t way = 0; way < ways.size(); ++way) {
        const std::size_t lane_bytes =
            other_lane_bytes + ways[way].lane_bytes + window * choice_bytes(words, request);
        const std::size_t copies = ways[way].sides_copies;
        const std::size_t group_bytes =
            ways[way].group_bytes + sizeof(SideMerit::Sides) * keyed_sides_items(words, copies, request);
        MaskShape shape{way, group_size, window, group_bytes + group_size * lane_bytes, copies};
        if (shape.local_bytes > request.local_bytes) continue;
        shape.expected_rate = expected_rate(shape, request) * ways[way].rate;
        if (shape.expected_rate > (best ? best->expected_rate : 0) &&
            lanes_per_unit(shape, request.traits) >= least_lanes)
          best = shape;
      }
    }
  }
  return best;
}

void add_mask_lanes(Layout& layout, const LayoutRequest& request, const MaskShape& shape, std::size_t words,
                    std::size_t table_items) {
  const bool is_pruned = request.tree.look_ahead().has_value();
  const std::size_t unrolled =
      request.traits.is_gpu() ? mask::unrolled_steps(request.traits.vendor) / (is_pruned ? 2 : 1) : 1;
  set_geometry(layout, request.traits, shape.group_size, shape.local_bytes);
  layout.defines.insert({{"WORDS", words},
                         {"WINDOW", shape.window},
                         {"SLIDE", round_up(shape.window, mask::slides_per_window) / mask::slides_per_window},
                         {"SIDES_COPIES", request.has_cuts() ? shape.sides_copies : 1},
                         {"UNROLL", unrolled}});
  const std::size_t per_choice = is_pruned ? mask::pruned::stretch_per_choice : mask::stretch_per_choice;
  layout.stretch = std::min(mask::stretch, narrow(round_up(per_choice * shape.window, unrolled)));
  layout.scratch_bytes_per_lane = layout.levels * round_up(choice_bytes(words, request), 16);
  layout.loop_passes = lane_loop_passes(
      layout, request.mode, table_items + keyed_sides_items(words, shape.sides_copies, request), 4);
  layout.loop_passes.per_stretch += 4 * shape.window;
}

void add_keyed_sides(Layout& layout, const Tree& tree, const BitPositions& positions,
                     std::span<const std::uint32_t> entry_moves,
                     const std::function<std::size_t(Move)>& key_of) {
  const auto& merit = tree.merit();
  const std::size_t moves = merit ? merit->weighed_moves() : 0;
  layout.defines.emplace("WEIGHED_ENTRIES", moves == 0 ? 0 : entry_moves.size());
  Bytes& bytes = layout.search_tables.emplace_back();
  if (!merit) return;
  std::vector<SideMerit::Sides> sides(std::size_t{32} * positions.words);
  for (const int table : searched_tables(tree)) {
    for (const Move move : tree.tables()[table].moves) sides[key_of(move)] = merit->by_piece[piece_of(move)];
  }
  std::vector<std::uint16_t> weights;
  for (std::size_t first = 0; first < merit->weights.size(); first += moves) {
    for (const std::uint32_t move : entry_moves) weights.push_back(merit->weights[first + move]);
  }
  bytes = bytes_of(sides);
  std::ranges::copy(bytes_of(weights), std::back_inserter(bytes));
}

Layout base_mask_layout(const LayoutRequest& request, const BitPositions& positions) {
  Tree by_position = request.tree;
  by_position.sort_buckets([&](Move a, Move b) { return positions.position[a] > positions.position[b]; });
  return base_layout(BucketTables(by_position), request.mode);
}

std::string describe(const MaskShape& shape, std::size_t words, std::size_t table_copies) {
  return concat("groups of ", shape.group_size, ", ", words, " words, window ", shape.window,
                table_copies == 0 ? ", tables in global memory" : concat(", table copies ", table_copies));
}

}  // namespace edgematch::detail
