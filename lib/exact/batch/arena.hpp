#pragma once

// What the host does alike for both batch kernels: it sizes the batches, and lays out a core's scratch
// memory.
#include "exact/layout.hpp"

namespace edgematch::detail {

#include "kernels/exact/batch_arena.h"

/// The most that one parent can take at a level.
struct ParentNeeds {
  std::size_t children = 1;
  std::size_t pending_items = 1;
};

struct BatchSizes {
  std::size_t board_bytes = 0;
  std::size_t back_link_bytes = 0;
  std::size_t pending_item_bytes = 0;
  /// For each level.
  std::vector<ParentNeeds> needs;
};

struct Arena {
  BatchArena offsets{};
  std::size_t widest_batch = 0;
  /// For each level, and one more: where its boards begin, and how many are expanded together.
  std::vector<std::uint32_t> first_board{};
  std::vector<std::uint32_t> batch{};
};

/// With the tuning's batches, or smaller ones if memory or the driver requires. Empty if even one parent is
/// too many.
std::optional<Arena> fit_arena(const LayoutRequest& request, const BatchSizes& sizes);

/// Adds all that kernels/exact/batch_lane.cl needs.
void add_batch_lanes(Layout& layout, const LayoutRequest& request, const Arena& arena);

}  // namespace edgematch::detail
