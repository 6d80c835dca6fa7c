#pragma once

#include <unordered_set>

#include "plan/symmetries.hpp"

namespace edgematch::detail {

/// The solutions that a hunt has found. Its passes overlap, so each board can come many times.
class FoundSolutions {
 public:
  explicit FoundSolutions(const CheckedProblem& problem);

  /// `rotation` is a solution that was not known, but looks like a known one once the board is turned.
  enum class News { none, rotation, distinct };
  /// Throws InputError unless the board solves the problem.
  News add(const Board& board);

  /// Each board counts for all the ways to number its twins.
  [[nodiscard]] const Count& solutions() const { return solutions_; }
  /// Empty for a region.
  [[nodiscard]] std::optional<Count> distinct() const;

 private:
  const CheckedProblem& problem_;
  Symmetries symmetries_;
  Count solutions_;
  std::unordered_set<std::string> looks_;
  std::unordered_set<std::string> distinct_;
};

}  // namespace edgematch::detail
