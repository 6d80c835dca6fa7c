#pragma once

#include <unordered_set>

#include "plan/symmetries.hpp"

namespace edgematch::detail {

/// Of the leaves that are offered to it, each at most once, passes one for each distinct solution.
///
/// If a solution has several leaves, it remembers the solutions that have passed. If the whole tree is
/// coming, it can stop remembering: from then on it passes only each solution's representative, which is sure
/// to turn up. In a part of the tree that is not so, since the representative may lie in another part.
class DistinctFilter {
 public:
  enum class Leaves { all, some };
  static constexpr std::size_t default_memory_bytes = std::size_t{16} << 20U;

  /// The limit on memory applies only to `Leaves::all`.
  DistinctFilter(const Symmetries& symmetries, Leaves coming, std::size_t memory_bytes = default_memory_bytes)
      : symmetries_(symmetries), most_bytes_(coming == Leaves::all ? memory_bytes : SIZE_MAX) {}

  bool is_new(std::span<const Move> leaf);

 private:
  const Symmetries& symmetries_;
  std::size_t most_bytes_;
  std::size_t bytes_ = 0;
  std::unordered_set<std::string> passed_;
};

}  // namespace edgematch::detail
