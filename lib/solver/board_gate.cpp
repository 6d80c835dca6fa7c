#include "solver/board_gate.hpp"

#include "edgematch/verify.hpp"
#include "opencl/exchange.hpp"

namespace edgematch::detail {

static constexpr std::uint64_t most_boards_of_a_count = 1000;

void check_board(const Setting& setting, const Board& board) {
  // Blocks come by the million, and the engine has already checked each move against its neighbours.
  if (!setting.whole_board) return;
  expect(verify(setting.puzzle, board).solved, "a board that is no solution");
}

BoardGate::BoardGate(const Plan& plan, BoardCallback on_board, Journal* journal, bool work_may_be_redone,
                     DistinctFilter::Leaves coming)
    : plan_(plan),
      on_board_(std::move(on_board)),
      journal_(journal),
      work_may_be_redone_(work_may_be_redone),
      distinct_(plan.likeness, coming) {}

bool BoardGate::is_first_sighting(const Path& leaf) {
  return !work_may_be_redone_ || seen_in_unfinished_work_.insert(leaf).second;
}

Next BoardGate::show_if_new(const Path& leaf) {
  if (!closed_ && distinct_.is_new(leaf)) {
    ++passed_;
    if (!on_board_) return Next::more;
    const Board board = plan_.likeness.board(leaf);
    check_board(plan_.setting, board);
    closed_ = true;  // stays so if the callback throws
    closed_ = on_board_(board) == Next::stop;
  }
  return closed_ ? Next::stop : Next::more;
}

void BoardGate::keep_first_few(std::vector<FoundBoard> boards) {
  for (FoundBoard& board : boards) {
    if (passed_ >= most_boards_of_a_count) return;
    if (!is_first_sighting(board.leaf) || !distinct_.is_new(board.leaf)) continue;
    ++passed_;
    unrecorded_.push_back(std::move(board));
  }
}

Next BoardGate::offer(std::vector<FoundBoard> boards) {
  if (!on_board_) {
    if (journal_ != nullptr) keep_first_few(std::move(boards));
    return Next::more;
  }
  std::erase_if(boards, [&](const FoundBoard& board) { return !is_first_sighting(board.leaf); });
  // A board must be on disk before it is shown. It goes there even if the callback wants no more, since the
  // batch that found it may yet be recorded as finished.
  if (journal_ != nullptr && !boards.empty()) journal_->append(encode(boards));
  for (const FoundBoard& board : boards) show_if_new(board.leaf);
  return closed_ ? Next::stop : Next::more;
}

void BoardGate::record() {
  if (!unrecorded_.empty()) journal_->append(encode(std::exchange(unrecorded_, {})));
}

Next BoardGate::replay(const FoundBoard& board, bool will_be_found_again) {
  if (will_be_found_again && !is_first_sighting(board.leaf)) return Next::more;
  return show_if_new(board.leaf);
}

void BoardGate::forget(const Range& range) {
  auto& seen = seen_in_unfinished_work_;
  seen.erase(seen.lower_bound(range.begin), seen.lower_bound(range.end));
}

}  // namespace edgematch::detail
