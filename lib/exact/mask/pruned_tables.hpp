#pragma once

#include "exact/mask/row_positions.hpp"
#include "opencl/exchange.hpp"
#include "plan/square_kinds.hpp"

namespace edgematch::detail {

/// The tables that kernels/exact/pruned_mask.h describes.
struct PrunedMaskTables {
  RowPositions positions;
  std::size_t unfiltered_rows = 0;
  std::size_t near_colours = 0;
  std::size_t set_bits = 0;

  std::vector<std::uint32_t> levels{};
  std::vector<std::uint32_t> first_slots{};
  std::vector<std::uint32_t> selectors{};
  std::vector<std::uint32_t> third_selectors{};
  std::vector<std::uint32_t> back_planes{};
  std::vector<std::uint32_t> near_masks{};
  /// For each filtered row, the moves with each onward colour.
  std::vector<std::vector<std::uint32_t>> by_onward_colour{};
  /// Empty unless the kinds need them.
  std::vector<std::uint32_t> filters{};
  std::vector<std::uint32_t> entries{};
  std::vector<std::uint32_t> entry_moves{};
  std::vector<std::uint32_t> replay_entries{};
  std::vector<std::uint32_t> root{};

  [[nodiscard]] std::size_t rows() const { return third_selectors.size(); }
  /// Of a block of onward masks. It is odd, so that the same set in different rows lies in different banks.
  [[nodiscard]] std::size_t block_items(std::size_t low_bits) const;
  [[nodiscard]] std::size_t onward_items(std::size_t low_bits) const {
    return by_onward_colour.size() * block_items(low_bits) + 1;
  }
  [[nodiscard]] std::vector<Bytes> arguments(std::size_t low_bits) const;
};

/// The fields of an entry that say how to take its piece.
std::uint32_t toggle_fields(const Tree& tree, const BitPositions& positions, int piece);

/// Empty if no bit positions were found.
std::optional<PrunedMaskTables> make_pruned_mask_tables(const Tree& tree, const SquareKinds& kinds);

}  // namespace edgematch::detail
