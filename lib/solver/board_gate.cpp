#include "solver/board_gate.hpp"

#include "edgematch/verify.hpp"
#include "opencl/exchange.hpp"

namespace edgematch::detail {

static constexpr std::size_t most_first_looks = 1024;
static constexpr std::uint64_t most_boards_of_a_count = 1000;

void check_board(const Setting& setting, const Board& board) {
  // Blocks come by the million, and the engine has already checked each move against its neighbours.
  if (!setting.whole_board) return;
  expect(verify(setting.puzzle, board).solved, "a board that is no solution");
}

BoardGate::BoardGate(const Plan& plan, BoardCallback on_board, Journal* journal, bool work_may_be_redone)
    : plan_(plan),
      on_board_(std::move(on_board)),
      journal_(journal),
      work_may_be_redone_(work_may_be_redone) {}

bool BoardGate::is_new_solution(const Path& leaf) {
  const Likeness& likeness = plan_.likeness;
  if (likeness.leaves_are_distinct()) return true;
  // The first solutions pass in whichever form turns up, so that nobody waits for a particular rotation.
  // After that, to keep memory bounded, only representatives do.
  Look look = likeness.least_look(leaf);
  if (first_looks_.size() < most_first_looks) return first_looks_.insert(std::move(look)).second;
  return !first_looks_.contains(look) && likeness.is_representative(leaf);
}

Next BoardGate::show(const Path& leaf) {
  ++passed_;
  if (on_board_ && !closed_) {
    const Board board = plan_.likeness.board(leaf);
    check_board(plan_.setting, board);
    closed_ = true;  // stays so if the callback throws
    closed_ = on_board_(board) == Next::stop;
  }
  return closed_ ? Next::stop : Next::more;
}

Next BoardGate::offer(std::vector<FoundBoard> boards) {
  if (closed_) return Next::stop;
  if (!on_board_) {
    if (journal_ == nullptr || passed_ >= most_boards_of_a_count) return Next::more;
    boards.resize(std::min<std::size_t>(boards.size(), most_boards_of_a_count - passed_));
  }
  std::vector<FoundBoard> fresh;
  for (FoundBoard& board : boards) {
    if (shown_of_unfinished_work_.contains(board.leaf) || !is_new_solution(board.leaf)) continue;
    if (work_may_be_redone_) shown_of_unfinished_work_.insert(board.leaf);
    fresh.push_back(std::move(board));
  }
  if (journal_ != nullptr) unrecorded_.insert(unrecorded_.end(), fresh.begin(), fresh.end());
  // A board must be on disk before it is shown. Those of a count can wait for their batch.
  if (on_board_) record();
  for (const FoundBoard& board : fresh) {
    if (show(board.leaf) == Next::stop) return Next::stop;
  }
  return Next::more;
}

void BoardGate::record() {
  if (!unrecorded_.empty()) journal_->append(encode(std::exchange(unrecorded_, {})));
}

Next BoardGate::replay(const FoundBoard& board, bool will_be_found_again) {
  if (will_be_found_again) shown_of_unfinished_work_.insert(board.leaf);
  return is_new_solution(board.leaf) ? show(board.leaf) : Next::more;
}

void BoardGate::forget(const Range& range) {
  auto& shown = shown_of_unfinished_work_;
  shown.erase(shown.lower_bound(range.begin), shown.lower_bound(range.end));
}

}  // namespace edgematch::detail
