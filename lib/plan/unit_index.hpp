#pragma once

#include "model/interrupted.hpp"
#include "plan/cursor.hpp"

namespace edgematch::detail {

/// Finds units by number, in bounded memory, by walking the tree and remembering a few places.
///
/// A unit's range runs from its own node to the next unit's, and unit 0 starts at the root. So every node
/// above the split depth belongs to exactly one unit too, and there is a unit 0 even if the tree dies out
/// earlier.
class UnitIndex {
 public:
  UnitIndex(const Tree& tree, int split_depth, std::function<bool()> should_stop = {});

  /// Empty if there are not so many units. Throws Interrupted.
  std::optional<Path> path(std::uint64_t unit);
  std::optional<Range> range(std::uint64_t unit);

  /// The number of units, once a lookup has run off the end.
  [[nodiscard]] std::optional<std::uint64_t> total() const { return total_; }

 private:
  void descend();

  const Tree& tree_;
  int split_depth_;
  std::function<bool()> should_stop_;
  Cursor cursor_;
  std::uint64_t number_ = 0;
  std::uint64_t steps_ = 0;
  std::optional<std::uint64_t> total_;
  /// The paths of units 0, `spacing_`, 2 `spacing_` and so on.
  std::vector<Path> bookmarks_;
  std::uint64_t spacing_ = 64;
};

}  // namespace edgematch::detail
