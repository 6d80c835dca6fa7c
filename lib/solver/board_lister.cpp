#include "solver/board_lister.hpp"

#include "edgematch/verify.hpp"
#include "opencl/exchange.hpp"

namespace edgematch::detail {

static constexpr std::uint64_t most_boards_of_a_count = 1000;

static FoundBoard copy_of(const FoundLeaf& found) {
  return {found.unit, {found.leaf.begin(), found.leaf.end()}};
}

void check_board(const CheckedProblem& problem, const Board& board) {
  // Blocks come by the million, and the search has already checked each move against its neighbours.
  if (!problem.whole_board) return;
  expect(verify(problem.puzzle, board).solved, "a board that is no solution");
}

BoardLister::BoardLister(const Plan& plan, BoardCallback on_board, LedgerFile* ledger,
                         bool work_may_be_redone, DistinctFilter::Leaves coming)
    : plan_(plan),
      on_board_(std::move(on_board)),
      ledger_(ledger),
      work_may_be_redone_(work_may_be_redone),
      distinct_(plan.symmetries, coming),
      board_(plan.problem.hinted) {}

bool BoardLister::is_first_sighting(std::span<const Move> leaf) {
  return !work_may_be_redone_ || seen_in_unfinished_work_.emplace(leaf.begin(), leaf.end()).second;
}

Next BoardLister::show_if_new(std::span<const Move> leaf) {
  if (!closed_ && distinct_.is_new(leaf)) {
    ++passed_;
    if (!on_board_) return Next::more;
    plan_.symmetries.place(leaf, board_);
    check_board(plan_.problem, board_);
    closed_ = true;  // stays so if the callback throws
    closed_ = on_board_(board_) == Next::stop;
  }
  return closed_ ? Next::stop : Next::more;
}

void BoardLister::keep_first_few(const std::vector<FoundLeaf>& boards) {
  for (const FoundLeaf& board : boards) {
    if (passed_ >= most_boards_of_a_count) return;
    if (!is_first_sighting(board.leaf) || !distinct_.is_new(board.leaf)) continue;
    ++passed_;
    unrecorded_.push_back(copy_of(board));
  }
}

Next BoardLister::offer(std::vector<FoundLeaf>& boards) {
  if (!on_board_) {
    if (ledger_ != nullptr) keep_first_few(boards);
    return Next::more;
  }
  std::erase_if(boards, [&](const FoundLeaf& board) { return !is_first_sighting(board.leaf); });
  // A board must be on disk before it is shown. It goes there even if the callback wants no more, since the
  // chunk that found it may yet be recorded as finished.
  if (ledger_ != nullptr) {
    std::ranges::transform(boards, std::back_inserter(unrecorded_), copy_of);
    record();
  }
  for (const FoundLeaf& board : boards) show_if_new(board.leaf);
  return closed_ ? Next::stop : Next::more;
}

void BoardLister::record() {
  if (!unrecorded_.empty()) ledger_->append(encode(std::exchange(unrecorded_, {})));
}

Next BoardLister::replay(const FoundBoard& board, bool will_be_found_again) {
  if (will_be_found_again && !is_first_sighting(board.leaf)) return Next::more;
  return show_if_new(board.leaf);
}

void BoardLister::forget(const Range& range) {
  auto& seen = seen_in_unfinished_work_;
  seen.erase(seen.lower_bound(range.begin), seen.lower_bound(range.end));
}

}  // namespace edgematch::detail
