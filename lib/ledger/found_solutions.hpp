#pragma once

#include "ledger/look_set.hpp"
#include "plan/symmetries.hpp"

namespace edgematch::detail {

/// The solutions that a hunt has found. Its passes overlap, so each board can come many times.
class FoundSolutions {
 public:
  explicit FoundSolutions(const CheckedProblem& problem);

  /// `look_alike` is a solution that was not known, but looks like a known one, perhaps once it is turned.
  enum class News { none, look_alike, distinct };
  /// A board that is sure not to come again takes no memory, unless others can look like it.
  enum class Comes { again, once };
  /// Throws InputError unless the board solves the problem.
  News add(const Board& board, Comes comes = Comes::again);

  /// Each board counts for all the ways to number its twins.
  [[nodiscard]] const Count& solutions() const { return solutions_; }
  /// Empty for a region.
  [[nodiscard]] std::optional<Count> distinct() const;

 private:
  const CheckedProblem& problem_;
  Symmetries symmetries_;
  Count solutions_;
  std::uint64_t distinct_ = 0;
  LookSet leaves_;
  /// Their looks, in the least of their rotations.
  LookSet least_looks_;
};

}  // namespace edgematch::detail
