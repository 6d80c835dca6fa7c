#pragma once

#include <set>

#include "edgematch/solver.hpp"
#include "ledger/records.hpp"
#include "plan/distinct_filter.hpp"

namespace edgematch::detail {

/// Lets one board through for each distinct solution, once, even when work is redone or resumed.
class BoardLister {
 public:
  /// With a callback, the ledger gets every leaf, so that any choice of its units can be listed later.
  /// Without one, it gets only the first few boards. `ledger` may be null.
  BoardLister(const Plan& plan, BoardCallback on_board, LedgerFile* ledger, bool work_may_be_redone,
              DistinctFilter::Leaves coming);

  /// Records the new boards, then shows them.
  Next offer(std::vector<FoundBoard> boards);
  /// Writes a count's boards, which wait for their chunk. Call it before recording the work that found them.
  void record();
  /// Shows a board from the ledger.
  Next replay(const FoundBoard& board, bool will_be_found_again);
  /// The range will not be searched again.
  void forget(const Range& range);

 private:
  bool is_first_sighting(const Path& leaf);
  void keep_first_few(std::vector<FoundBoard> boards);
  Next show_if_new(const Path& leaf);

  const Plan& plan_;
  BoardCallback on_board_;
  LedgerFile* ledger_;
  bool work_may_be_redone_;
  DistinctFilter distinct_;
  std::set<Path> seen_in_unfinished_work_;
  std::vector<FoundBoard> unrecorded_;
  std::uint64_t passed_ = 0;
  bool closed_ = false;
};

/// Throws DeviceError unless `verify` finds no fault in the board.
void check_board(const CheckedProblem& problem, const Board& board);

}  // namespace edgematch::detail
