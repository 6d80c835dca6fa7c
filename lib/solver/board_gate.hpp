#pragma once

#include <set>

#include "edgematch/solver.hpp"
#include "ledger/records.hpp"

namespace edgematch::detail {

/// Lets one board through for each distinct solution, once, even when work is redone or resumed.
class BoardGate {
 public:
  /// Without a callback, it only keeps the first few boards for the ledger. `journal` may be null.
  BoardGate(const Plan& plan, BoardCallback on_board, Journal* journal, bool work_may_be_redone);

  /// Records the new boards, then shows them.
  Next offer(std::vector<FoundBoard> boards);
  /// Writes any boards that the ledger lacks. Call it before recording the work that found them.
  void record();
  /// Shows a board from the ledger.
  Next replay(const FoundBoard& board, bool will_be_found_again);
  /// The range will not be searched again.
  void forget(const Range& range);

 private:
  bool is_new_solution(const Path& leaf);
  Next show(const Path& leaf);

  const Plan& plan_;
  BoardCallback on_board_;
  Journal* journal_;
  bool work_may_be_redone_;
  std::set<Path> shown_of_unfinished_work_;
  std::set<Look> first_looks_;
  std::vector<FoundBoard> unrecorded_;
  std::uint64_t passed_ = 0;
  bool closed_ = false;
};

/// Throws DeviceError unless `verify` finds no fault in the board.
void check_board(const Setting& setting, const Board& board);

}  // namespace edgematch::detail
