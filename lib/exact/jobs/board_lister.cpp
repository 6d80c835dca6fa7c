#include "exact/jobs/board_lister.hpp"

#include "edgematch/verify.hpp"
#include "opencl/exchange.hpp"
#include "platform/parallel.hpp"

namespace edgematch::detail {

namespace {

constexpr std::uint64_t most_boards_of_a_count = 1000;

FoundBoard copy_of(const FoundLeaf& found) { return {found.unit, {found.leaf.begin(), found.leaf.end()}}; }

class LeafBatch : public BoardBatch {
 public:
  /// The boards are checked first, since a fault that came out of a callback would be taken for the caller's.
  LeafBatch(const Plan& plan, std::span<const FoundLeaf> leaves) : plan_(plan), leaves_(leaves) {
    if (!plan.problem.whole_board) return;
    in_parallel(leaves.size(), [&](std::size_t, std::size_t first, std::size_t end) {
      LeafBatch::visit(first, end,
                       [&](const Board& board) { return check_board(plan.problem, board), Next::more; });
    });
  }

  [[nodiscard]] std::size_t size() const override { return leaves_.size(); }

  Next visit(std::size_t first, std::size_t end, const BoardCallback& visitor) const override {
    Board board = plan_.problem.hinted;
    for (std::size_t index = first; index < std::min(end, leaves_.size()); ++index) {
      plan_.symmetries.place(leaves_[index].leaf, board);
      if (visitor(board) == Next::stop) return Next::stop;
    }
    return Next::more;
  }

 private:
  const Plan& plan_;
  std::span<const FoundLeaf> leaves_;
};

}  // namespace

void check_board(const CheckedProblem& problem, const Board& board) {
  // Blocks come by the million, and the search has already checked each move against its neighbours.
  if (!problem.whole_board) return;
  expect(verify(problem.puzzle, board).solved, "a board that is no solution");
}

BoardLister::BoardLister(const Plan& plan, BatchCallback on_boards, LedgerFile* ledger,
                         bool work_may_be_redone, DistinctFilter::Leaves coming)
    : plan_(plan),
      on_boards_(std::move(on_boards)),
      ledger_(ledger),
      work_may_be_redone_(work_may_be_redone),
      distinct_(plan.symmetries, coming) {}

void BoardLister::leave_out(std::span<const Board> shown) {
  const Puzzle& puzzle = plan_.problem.puzzle;
  for (const Board& board : shown) {
    for (const Turns turns : plan_.symmetries.kept_rotations()) {
      const Look look = rotated(look_of(puzzle, board), puzzle.size, turns);
      std::vector<Piece>& levels = left_out_.emplace_back();
      for (const Square square : plan_.spec.order)
        levels.push_back(look[index_of(puzzle.size, square)].value());
    }
  }
  std::ranges::sort(left_out_);
  ends_left_out_.resize(4 * puzzle.pieces.size());
  std::set<Piece> ends;
  for (const std::vector<Piece>& levels : left_out_) {
    if (!levels.empty()) ends.insert(levels.back());
  }
  for (std::size_t move = 0; move < ends_left_out_.size(); ++move)
    ends_left_out_[move] = ends.contains(puzzle.shown(placement_of(static_cast<Move>(move))));
}

bool BoardLister::is_left_out(std::span<const Move> leaf) const {
  if (!leaf.empty() && !ends_left_out_[leaf.back()]) return false;
  std::vector<Piece> levels(leaf.size());
  std::ranges::transform(leaf, levels.begin(),
                         [&](Move move) { return plan_.problem.puzzle.shown(placement_of(move)); });
  return std::ranges::binary_search(left_out_, levels);
}

bool BoardLister::is_first_sighting(std::span<const Move> leaf) {
  return !work_may_be_redone_ || seen_in_unfinished_work_.emplace(leaf.begin(), leaf.end()).second;
}

Next BoardLister::show_new(std::vector<FoundLeaf>& boards) {
  if (closed_) return Next::stop;
  if (!plan_.symmetries.leaves_are_distinct())
    std::erase_if(boards, [&](const FoundLeaf& board) { return !distinct_.is_new(board.leaf); });
  passed_ += boards.size();
  if (!left_out_.empty())
    std::erase_if(boards, [&](const FoundLeaf& board) { return is_left_out(board.leaf); });
  if (!on_boards_ || boards.empty()) return Next::more;
  closed_ = true;  // stays so if the callback throws
  closed_ = on_boards_(LeafBatch(plan_, boards)) == Next::stop;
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
  if (!on_boards_) {
    if (ledger_ != nullptr) keep_first_few(boards);
    return Next::more;
  }
  if (work_may_be_redone_)
    std::erase_if(boards, [&](const FoundLeaf& board) { return !is_first_sighting(board.leaf); });
  // A board must be on disk before it is shown. It goes there even if the callback wants no more, since the
  // chunk that found it may yet be recorded as finished.
  if (ledger_ != nullptr) {
    std::ranges::transform(boards, std::back_inserter(unrecorded_), copy_of);
    record();
  }
  return show_new(boards);
}

void BoardLister::record() {
  if (!unrecorded_.empty()) ledger_->append(encode(std::exchange(unrecorded_, {})));
}

Next BoardLister::replay(const FoundBoard& board, bool will_be_found_again) {
  if (will_be_found_again && !is_first_sighting(board.leaf)) return Next::more;
  std::vector<FoundLeaf> alone{{board.unit, board.leaf}};
  return show_new(alone);
}

void BoardLister::forget(const Range& range) {
  auto& seen = seen_in_unfinished_work_;
  seen.erase(seen.lower_bound(range.begin), seen.lower_bound(range.end));
}

}  // namespace edgematch::detail

void edgematch::BoardBatch::write(std::size_t most, const Append& append,
                                  std::vector<std::string>& parts) const {
  parts.resize(detail::most_parallel_runs);
  for (std::string& part : parts) part.clear();
  detail::in_parallel(std::min(most, size()), [&](std::size_t run, std::size_t first, std::size_t end) {
    // Neighbouring strings share a cache line, so each thread works on one of its own.
    std::string text = std::move(parts[run]);
    visit(first, end, [&](const Board& board) { return append(board, text), Next::more; });
    parts[run] = std::move(text);
  });
}
