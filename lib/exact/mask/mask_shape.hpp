#pragma once

// How a mask kernel divides a unit's local memory. More lanes hide its latency, wider windows spill less
// often, and tables are quicker there than in global memory. A model of the kernel's rate picks the balance.
#include "exact/layout.hpp"
#include "exact/mask/bit_positions.hpp"

namespace edgematch::detail {

/// One way to keep a kernel's tables and whatever else a lane has beside its choices.
struct MaskStorage {
  std::size_t group_bytes = 0;
  std::size_t lane_bytes = 0;
  /// As a multiple of the rate with plain tables in local memory.
  double rate = 1;
  /// Of each piece's sides, if the tree has cuts.
  std::size_t sides_copies = 1;
};

struct MaskShape {
  /// An index into the ways that were offered.
  std::size_t storage = 0;
  std::size_t group_size = 0;
  std::size_t window = 0;
  std::size_t local_bytes = 0;
  std::size_t sides_copies = 1;
  /// In no particular unit.
  double expected_rate = 0;
};

/// 0 stands for tables in global memory.
std::vector<std::size_t> table_copies_to_try(const LayoutLimits& limits);

/// The shape that should be fastest, for so many words of free pieces. Empty if none fits, or if the tuning
/// leaves the choice of kernel open and too few lanes would.
std::optional<MaskShape> choose_mask_shape(const std::vector<MaskStorage>& ways, std::size_t words,
                                           std::size_t other_lane_bytes, const LayoutRequest& request);

/// Adds all that kernels/exact/mask_lane.cl needs. A group copies `table_items` to local memory.
void add_mask_lanes(Layout& layout, const LayoutRequest& request, const MaskShape& shape, std::size_t words,
                    std::size_t table_items);

/// Adds a mask kernel's last table: the sides of each piece that devices place, at the index that `key_of`
/// gives for each of its moves, and then any weights of the entries.
void add_keyed_sides(Layout& layout, const Tree& tree, const BitPositions& positions,
                     std::span<const std::uint32_t> entry_moves,
                     const std::function<std::size_t(Move)>& key_of);

/// With the split kernel's tables, in which siblings come in the order that a lane tries them.
Layout base_mask_layout(const LayoutRequest& request, const BitPositions& positions);

std::string describe(const MaskShape& shape, std::size_t words, std::size_t table_copies);

}  // namespace edgematch::detail
