#pragma once

// A tally in the terms of a tree. Those of its parts simply add up, and become a `Tally` only at the end.
#include <map>

#include "edgematch/tally.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {

/// For each level and move, the leaves that have it, or the solutions that those stand for.
class MoveTally {
 public:
  using Counts = std::map<std::pair<int, Move>, Count>;

  void add(int level, Move move, const Count& count) { counts_[{level, move}] += count; }
  void add(std::span<const Move> leaf, const Count& weight);
  void add(const MoveTally& other, const Count& weight = 1);

  [[nodiscard]] const Counts& counts() const { return counts_; }
  /// True if each of the levels does, and there is no other.
  [[nodiscard]] bool adds_up_to(const Count& total, int levels) const;

  friend bool operator==(const MoveTally&, const MoveTally&) = default;

 private:
  Counts counts_;
};

/// Shares each move's solutions among the rotations, twins and turns that the tree left out, and adds the
/// hints.
Tally tally_by_square(const Plan& plan, const MoveTally& moves, const Count& solutions);

/// Adds the hints to the entries of the open squares, and sorts them.
Tally with_hints(const CheckedProblem& problem, Tally tally, const Count& solutions);

}  // namespace edgematch::detail
