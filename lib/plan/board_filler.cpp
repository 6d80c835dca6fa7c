#include "plan/board_filler.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"
#include "model/piece_set.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

class BoardFiller::Search {
 public:
  Search(const BoardFiller& filler, const Board& board, const FillOrder& order, std::size_t most_boards,
         std::int64_t& steps)
      : filler_(filler),
        puzzle_(filler.problem_.puzzle),
        order_(order),
        most_boards_(most_boards),
        steps_(steps),
        board_(board) {
    for (const Board::Cell& cell : board.cells()) {
      if (cell) used_.set(index_of(cell->piece));
    }
  }

  /// False if the steps ran out.
  bool fill_from(std::size_t level) {
    if (level == order_.size()) {
      ++solutions;
      if (boards.size() < most_boards_) boards.push_back(board_);
      return true;
    }
    const Square square = order_[level];
    const Demand demand = demand_on(square);
    steps_ -= std::ssize(*demand.candidates) + steps_per_node;
    if (steps_ < 0) return false;
    Board::Cell& cell = board_[square];
    for (const auto& [look, move] : *demand.candidates) {
      if ((look & demand.checked) != demand.wanted || used_[piece_of(move)] ||
          !filler_.problem_.moves.takes(square, move))
        continue;
      ++nodes;
      cell = placement_of(move);
      used_.set(piece_of(move));
      if (!fill_from(level + 1)) return false;
      used_.reset(piece_of(move));
    }
    cell.reset();
    return true;
  }

  std::uint64_t nodes = 0;
  std::uint64_t solutions = 0;
  std::vector<Board> boards;

 private:
  /// Finding a square's demand takes about as long as trying so many moves.
  static constexpr std::int64_t steps_per_node = 32;

  struct Demand {
    std::uint32_t checked = 0;
    std::uint32_t wanted = 0;
    const std::vector<Candidate>* candidates = nullptr;
  };

  [[nodiscard]] Demand demand_on(Square square) const {
    Demand demand{.candidates = &filler_.candidates_};
    for (const Side side : all_sides) {
      const auto next = neighbour(puzzle_.size, square, side);
      const Board::Cell cell = next ? board_.cells()[index_of(puzzle_.size, *next)] : std::nullopt;
      const bool is_rim = !next && puzzle_.has_rim;
      if (!cell && !is_rim) continue;
      const Colour facing =
          cell ? puzzle_
                     .pieces[index_of(cell->piece)][(opposite(side) + 4 - static_cast<int>(cell->turns)) % 4]
               : Colour::rim;
      const auto colour = static_cast<std::uint32_t>(partner_of(puzzle_.match, facing));
      demand.checked |= 255U << 8 * side;
      demand.wanted |= colour << 8 * side;
      const std::vector<Candidate>& showing = filler_.showing_[side][colour];
      if (showing.size() < demand.candidates->size()) demand.candidates = &showing;
    }
    return demand;
  }

  const BoardFiller& filler_;
  const Puzzle& puzzle_;
  const FillOrder& order_;
  std::size_t most_boards_;
  std::int64_t& steps_;
  Board board_;
  PieceSet used_;
};

BoardFiller::BoardFiller(const CheckedProblem& problem)
    : problem_(problem), is_in_pool_(problem.puzzle.pieces.size()) {
  const Puzzle& puzzle = problem.puzzle;
  for (const int piece : problem.pool) {
    is_in_pool_[piece] = true;
    for (int turns = 0; turns < (puzzle.pieces_turn ? 4 : 1); ++turns) {
      Candidate& candidate = candidates_.emplace_back(Candidate{.move = make_move(piece, turns)});
      const Piece shown = puzzle.shown(placement_of(candidate.move));
      for (const Side side : all_sides) candidate.look |= static_cast<std::uint32_t>(shown[side]) << 8 * side;
      for (const Side side : all_sides) showing_[side][static_cast<int>(shown[side])].push_back(candidate);
    }
  }
}

Board BoardFiller::with_hints(const Board& board) const {
  if (board.size() != problem_.puzzle.size) throw InputError("its size is not the puzzle's");
  Board both = board;
  for (const auto& [square, placement] : problem_.puzzle.hints) {
    if (!both[square]) both[square] = placement;
  }
  const Verdict verdict = verify(problem_.puzzle, both);
  if (!verdict.faults.empty()) throw InputError(verdict.faults.front().description);
  const auto left = std::ssize(problem_.pool) + std::ssize(problem_.puzzle.hints) - verdict.placed;
  for (const auto& [square, placement] : both.as_hints()) {
    if (problem_.hinted[square]) {
      both[square] = problem_.hinted[square];  // it may have had another turn that looks the same
    } else if (!is_in_pool_[index_of(placement.piece)]) {
      throw InputError(concat("it uses an excluded piece, ", static_cast<int>(placement.piece)));
    }
  }
  const auto empty = std::ranges::count_if(problem_.open, [&](Square square) { return !both[square]; });
  if (left < empty) throw InputError(concat(left, " pieces are left for ", empty, " empty squares"));
  return both;
}

FillOrder BoardFiller::tightest_order(const Board& board) const {
  const Size size = board.size();
  FillOrder order;
  std::ranges::copy_if(problem_.open, std::back_inserter(order),
                       [&](Square square) { return !board[square]; });
  // The rim settles less than a colour does.
  constexpr int rim_worth = 2;
  constexpr int colour_worth = 3;
  std::vector<int> settled(size.squares());
  for (const Square square : order) {
    for (const Side side : all_sides) {
      const auto next = neighbour(size, square, side);
      settled[index_of(size, square)] += !next          ? (problem_.puzzle.has_rim ? rim_worth : 0)
                                         : board[*next] ? colour_worth
                                                        : 0;
    }
  }
  for (auto first = order.begin(); first != order.end(); ++first) {
    const auto tightest = std::ranges::max_element(
        first, order.end(), {}, [&](Square square) { return settled[index_of(size, square)]; });
    std::rotate(first, tightest, tightest + 1);
    for (const Side side : all_sides) {
      if (const auto next = neighbour(size, *first, side)) settled[index_of(size, *next)] += colour_worth;
    }
  }
  return order;
}

std::optional<Completion> BoardFiller::fill(const Board& board, const FillOrder& order,
                                            std::size_t most_boards, std::int64_t& steps) const {
  Search search(*this, board, order, most_boards, steps);
  if (!search.fill_from(0)) return std::nullopt;
  return Completion{.solutions = search.solutions, .nodes = search.nodes, .boards = std::move(search.boards)};
}

}  // namespace edgematch::detail
