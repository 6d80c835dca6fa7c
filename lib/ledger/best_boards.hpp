#pragma once

#include "edgematch/maximize.hpp"
#include "ledger/score_records.hpp"

namespace edgematch::detail {

struct ScoredBoard {
  /// Its joins or its pieces, as the goal counts.
  [[nodiscard]] int measure(Goal goal) const {
    return goal == Goal::joins ? static_cast<int>(rank.second) : static_cast<int>(rank.first);
  }

  Board board;
  /// The better board has the greater.
  std::pair<Placed, Score> rank{};
  /// The colours on show, in the least of the board's rotations. Equal for boards that look the same.
  std::string look;
};

/// Scores a board with `verify`. Throws InputError unless it is legal for the goal, holds every hint, and
/// differs from the problem's fixed pieces only on its open squares.
ScoredBoard scored(const CheckedProblem& problem, Goal goal, Board board);

[[nodiscard]] inline Score perfect_score(Size size) {
  return Score{2 * size.squares() - size.width - size.height};
}

/// Keeps the best boards that look different, and adds up the counts of work. Neither depends on the order in
/// which they come.
class BestBoards {
 public:
  BestBoards(const CheckedProblem& problem, Goal goal);

  /// True if the board is now among the best.
  bool offer(const ScoredBoard& entry);
  void add(const WorkCounts& counts);

  [[nodiscard]] bool empty() const { return by_look_.empty(); }
  [[nodiscard]] std::pair<Placed, Score> rank() const { return {totals_.placed, totals_.score}; }
  [[nodiscard]] const Board& first() const { return by_look_.begin()->second; }
  /// The standings without their boards.
  [[nodiscard]] const Standings& counts() const { return totals_; }
  [[nodiscard]] Standings standings() const;

 private:
  Standings totals_;
  std::map<std::string, Board> by_look_;
};

}  // namespace edgematch::detail
