#pragma once

// How a plan's members are stored, the same on every device. kernels/guided/guided_member.cl has the layout.
#include "guided/host/partial_board.hpp"

namespace edgematch::detail {

/// A spilled node is as large.
inline constexpr std::size_t link_bytes = 16;

struct MemberFormat {
  explicit MemberFormat(const GuidedPlan& plan);

  [[nodiscard]] int stored_words() const { return free_words + 1 + weight_words + side_words + slot_words; }
  /// Of a stored board.
  [[nodiscard]] std::size_t bytes() const { return round_up(std::size_t{4} * stored_words(), 32); }

  int colour_bits = 0;
  int field_bits = 0;
  /// The most levels that a stage can have.
  int fields = 0;
  int free_words = 0;
  int weight_words = 0;
  int side_bits = 0;
  int side_words = 0;
  int slot_words = 0;
};

/// The stored boards of these starts, as in a buffer that has room for just them.
Bytes stored_starts(const PassShape& shape, std::span<const Start> starts);

}  // namespace edgematch::detail
