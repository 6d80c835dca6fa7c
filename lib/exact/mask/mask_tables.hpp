#pragma once

#include "exact/mask/bit_positions.hpp"
#include "opencl/exchange.hpp"

namespace edgematch::detail {

#include "kernels/exact/mask.h"

/// The tables that kernels/exact/mask.h describes.
struct MaskTables {
  std::vector<std::uint32_t> levels;
  std::vector<std::uint32_t> records;
  std::vector<std::uint32_t> fourth_selectors;
  std::vector<std::int32_t> filter_offsets;
  /// Empty if no level needs one.
  std::vector<std::uint32_t> filters;
  std::vector<std::uint32_t> entries;
  std::vector<std::uint32_t> entry_moves;
  std::vector<std::uint32_t> moves;
  std::vector<std::uint32_t> exits;
  std::vector<std::uint32_t> root;
  /// The most levels between a square and the one that gives its far colour.
  int far_span = 0;

  [[nodiscard]] std::vector<Bytes> arguments() const;
};

/// For a scan-line tree. The buckets are those of `wider`, which is the tree itself or its `by_family`, and
/// filters remove the moves that only it has. Empty if the buckets would be too big for local memory.
std::optional<MaskTables> make_mask_tables(const Tree& tree, const Tree& wider,
                                           const BitPositions& positions);

}  // namespace edgematch::detail
