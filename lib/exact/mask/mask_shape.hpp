#pragma once

// How the mask kernel divides a unit's local memory. More lanes hide its latency, wider windows spill less
// often, and tables are quicker there than in global memory. A model of the kernel's rate picks the balance.
#include "exact/layout.hpp"

namespace edgematch::detail {

/// What a problem needs, whatever the shape.
struct MaskSizes {
  std::size_t words = 0;
  std::size_t level_room = 0;
  std::size_t far_span = 0;
  std::size_t records = 0;
  std::size_t entries = 0;
  /// Local memory that a group takes for other things.
  std::size_t other_bytes = 0;
};

struct MaskShape {
  std::size_t group_size = 0;
  std::size_t window = 0;
  /// 0 if the tables stay in global memory.
  std::size_t table_copies = 0;
  /// The levels in a lane's ring of far colours; 0 if it keeps them all in local memory.
  std::size_t ring = 0;

  [[nodiscard]] std::size_t record_copies() const { return std::clamp<std::size_t>(table_copies, 1, 8); }
  [[nodiscard]] std::size_t entry_copies() const { return table_copies > 8 ? table_copies : 1; }
  /// The items that a group copies to local memory.
  [[nodiscard]] std::size_t table_items(const MaskSizes& sizes) const;
  [[nodiscard]] std::size_t local_bytes(const MaskSizes& sizes) const;
};

/// The shape that should be fastest. Empty if none fits, or if the tuning leaves the choice of kernel open
/// and too few lanes would.
std::optional<MaskShape> choose_mask_shape(const MaskSizes& sizes, const LayoutLimits& limits);

}  // namespace edgematch::detail
