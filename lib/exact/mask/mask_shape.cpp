#include "exact/mask/mask_shape.hpp"

#include "opencl/occupancy.hpp"

namespace edgematch::detail {
namespace {

namespace mask = exact::mask;

std::size_t lanes_per_unit(const MaskShape& shape, const MaskSizes& sizes, const Traits& traits) {
  return shape.group_size * groups_per_unit(traits, shape.group_size, shape.local_bytes(sizes));
}

/// In no particular unit. constants.hpp explains each factor.
double expected_rate(const MaskShape& shape, const MaskSizes& sizes, const Traits& traits) {
  const std::size_t lanes = lanes_per_unit(shape, sizes, traits);
  const std::size_t warps = lanes / shape.group_size * round_up(shape.group_size, traits.warp_lanes);
  const std::size_t rounds = round_up(warps, mask::lanes_per_round) / mask::lanes_per_round;
  const auto window_squared = static_cast<double>(shape.window * shape.window);
  const double by_tables = shape.table_copies > 1    ? mask::rate_with_copies
                           : shape.table_copies == 1 ? 1
                                                     : exact::rate_with_global_tables(traits.vendor);
  return static_cast<double>(lanes) / (mask::rounds_of_latency + static_cast<double>(rounds)) *
         window_squared / (window_squared + mask::spill_cost) * by_tables *
         (shape.ring == 0 ? 1 : mask::rate_with_ring);
}

/// Every shape that the tuning allows, whether or not it fits.
std::vector<MaskShape> all_shapes(const MaskSizes& sizes, const LayoutLimits& limits) {
  const Tuning& tuning = limits.tuning;
  std::vector<std::size_t> copies{1, 0};
  if (limits.traits.is_gpu()) copies.push_back(mask::table_copies);
  if (tuning.table_copies) copies = {*tuning.table_copies};
  std::vector<std::size_t> rings{0};
  if (sizes.level_room > 2 * mask::ring_levels && sizes.far_span <= mask::ring_levels / 2)
    rings.push_back(mask::ring_levels);

  std::vector<MaskShape> shapes;
  for (const std::size_t group_size : group_sizes(limits.traits, tuning, 1024)) {
    for (std::size_t window = tuning.window.value_or(mask::narrowest_window);
         window <= tuning.window.value_or(mask::widest_window); ++window) {
      for (const std::size_t table_copies : copies) {
        for (const std::size_t ring : rings) shapes.push_back({group_size, window, table_copies, ring});
      }
    }
  }
  return shapes;
}

}  // namespace

std::size_t MaskShape::table_items(const MaskSizes& sizes) const {
  const std::size_t items = sizes.records * (record_copies() + 1) + sizes.entries * entry_copies();
  return sizes.level_room + (table_copies == 0 ? 0 : items);
}

std::size_t MaskShape::local_bytes(const MaskSizes& sizes) const {
  const std::size_t record_bytes = 16 * record_copies() + (sizes.words >= 8 ? 4 : 0);
  const std::size_t table_bytes = sizes.records * record_bytes + 4 * sizes.entries * entry_copies();
  const std::size_t lane_bytes = window * 4 * (sizes.words + 2) + (ring == 0 ? sizes.level_room : ring + 4);
  return sizes.other_bytes + 4 * sizes.level_room + (table_copies == 0 ? 0 : table_bytes) +
         group_size * lane_bytes;
}

std::optional<MaskShape> choose_mask_shape(const MaskSizes& sizes, const LayoutLimits& limits) {
  const std::size_t least_lanes = limits.tuning.kernel == Kernel::mask ? 1 : mask::least_lanes;
  std::optional<MaskShape> best;
  double best_rate = 0;
  for (const MaskShape& shape : all_shapes(sizes, limits)) {
    if (shape.local_bytes(sizes) > limits.local_bytes) continue;
    const double rate = expected_rate(shape, sizes, limits.traits);
    if (rate > best_rate && lanes_per_unit(shape, sizes, limits.traits) >= least_lanes) {
      best = shape;
      best_rate = rate;
    }
  }
  return best;
}

}  // namespace edgematch::detail
