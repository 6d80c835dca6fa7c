#pragma once

#include <set>

#include "edgematch/solver.hpp"
#include "ledger/records.hpp"
#include "plan/distinct_filter.hpp"

namespace edgematch::detail {

/// A FoundBoard that only views its path.
struct FoundLeaf {
  std::uint64_t unit = 0;
  std::span<const Move> leaf{};
};

/// Shows the caller one board for each distinct solution. No board is shown twice, even when work is redone
/// or resumed.
class BoardLister {
 public:
  /// With a callback, the ledger gets every leaf, so that any choice of its units can be listed later.
  /// Without one, it gets only the first few boards. `ledger` may be null.
  BoardLister(const Plan& plan, BatchCallback on_boards, LedgerFile* ledger, bool work_may_be_redone,
              DistinctFilter::Leaves coming);

  /// Says that the caller has had these solutions from elsewhere.
  void leave_out(std::span<const Board> shown);
  /// Records the new boards, then shows them.
  Next offer(std::vector<FoundLeaf>& boards);
  /// A count keeps its few boards back until their chunk is finished. This writes them: call it before
  /// recording the chunk.
  void record();
  /// Shows a board from the ledger.
  Next replay(const FoundBoard& board, bool will_be_found_again);
  /// Frees what is remembered of a range that is finished, and so will not be searched again.
  void forget(const Range& range);

  /// The distinct solutions so far, if there is a callback.
  [[nodiscard]] std::uint64_t listed() const { return passed_; }

 private:
  [[nodiscard]] bool is_left_out(std::span<const Move> leaf) const;
  bool is_first_sighting(std::span<const Move> leaf);
  void keep_first_few(const std::vector<FoundLeaf>& boards);
  Next show_new(std::vector<FoundLeaf>& boards);

  const Plan& plan_;
  BatchCallback on_boards_;
  LedgerFile* ledger_;
  bool work_may_be_redone_;
  DistinctFilter distinct_;
  std::set<Path> seen_in_unfinished_work_;
  /// Every rotation of each board that is left out, as the colours of each level. They are sorted.
  std::vector<std::vector<Piece>> left_out_;
  /// By move, whether one of them ends with its colours. Blocks come by the million, and this clears most.
  std::vector<bool> ends_left_out_;
  std::vector<FoundBoard> unrecorded_;
  std::uint64_t passed_ = 0;
  bool closed_ = false;
};

/// Throws DeviceError unless `verify` finds no fault in the board.
void check_board(const CheckedProblem& problem, const Board& board);

}  // namespace edgematch::detail
