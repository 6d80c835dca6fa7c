#pragma once

#include "exact/layout.hpp"

namespace edgematch::detail {

#include "kernels/exact/buckets.h"
#include "kernels/exact/look_ahead.h"

/// The tables of kernels/exact/buckets.h and kernels/exact/look_ahead.h.
struct BucketTables {
  explicit BucketTables(const Tree& tree);
  [[nodiscard]] std::vector<Bytes> arguments() const;
  [[nodiscard]] int depth() const { return static_cast<int>(levels.size() / 4) - 1; }
  /// A level always has four links, and the unused ones point at level `depth`.
  void add_level(std::uint32_t first_head, const std::vector<Link>& links, int depth);
  void add_look_ahead(const Tree& tree);

  int colours = 0;
  int keyed_links = 0;
  int most_links = 0;
  bool twins = false;
  bool halves = false;

  std::vector<std::uint32_t> levels;
  std::vector<std::uint32_t> heads;
  std::vector<std::uint16_t> entries;
  std::vector<std::uint32_t> pieces;
  std::vector<std::uint32_t> root;

  /// These are empty or 0 unless the tree is pruned.
  std::vector<AheadLevel> ahead_levels;
  std::vector<std::uint32_t> starts;
  std::vector<LookAhead::Option> options;
  std::size_t look_back = 0;
  std::size_t longest_options = 0;
};

/// Where every kernel's layout starts: with the tables and defines of the split kernel, which all share.
Layout base_layout(const BucketTables& tables, const OutputMode& mode);

}  // namespace edgematch::detail
