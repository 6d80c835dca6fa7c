#pragma once

// Finishes partial boards on the host. Its tables are the same whichever squares are empty, so an easy board
// needs no tree and no kernel. It counts the same nodes as a tree that has the same order, no pin and no
// merged twins.
#include "edgematch/solver.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

class BoardFiller {
 public:
  explicit BoardFiller(const CheckedProblem& problem);

  /// The board with the problem's hints on it. Throws InputError if its pieces do not fit.
  [[nodiscard]] Board with_hints(const Board& board) const;
  /// The board's empty squares of the region, each time taking one with the most sides settled.
  [[nodiscard]] FillOrder tightest_order(const Board& board) const;

  /// Each move that it tries takes one of the steps. Empty if they run out.
  std::optional<Completion> fill(const Board& board, const FillOrder& order, std::size_t most_boards,
                                 std::int64_t& steps) const;

 private:
  struct Candidate {
    /// A byte for each side, `up` the lowest.
    std::uint32_t look = 0;
    Move move = 0;
  };
  class Search;

  const CheckedProblem& problem_;
  std::vector<bool> is_in_pool_;
  std::vector<Candidate> candidates_;
  /// By side, and by the colour there.
  std::array<std::array<std::vector<Candidate>, max_colours + 1>, 4> showing_;
};

}  // namespace edgematch::detail
