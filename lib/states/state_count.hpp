#pragma once

// Counts by merging states. It goes a level at a time, and keeps for each state the number of partial boards
// that have it. A pass back from the last level then gives each state's completions, from which tallies and
// samples follow.
#include <functional>

#include "edgematch/tally.hpp"
#include "states/state_space.hpp"
#include "states/state_table.hpp"

namespace edgematch::detail {

/// What the passes of one job have done so far, and what they may use.
struct StateWork {
  LimitedMemory memory;
  /// Called now and then, on any thread, with the transitions made since its last call. It may throw.
  std::function<void(std::uint64_t transitions)> on_transitions;
  std::uint64_t states = 0;
};

/// These throw OutOfStateMemory once the work's memory is used up.
BigNumber count_by_states(const StateSpace& space, StateWork& work);

class CompletedStates {
 public:
  /// Adds each square's moves to `tally`, unless that is null.
  CompletedStates(const StateSpace& space, StateWork& work, Tally* tally);

  [[nodiscard]] const BigNumber& solutions() const { return solutions_; }
  /// Each rank below `solutions()` puts another solution on the board.
  void place_solution(BigNumber rank, Board& board) const;

 private:
  const StateSpace& space_;
  BigNumber solutions_;
  /// By depth, the states that lead to a solution, each with the number of its completions.
  std::vector<StateTable> tables_;
};

}  // namespace edgematch::detail
