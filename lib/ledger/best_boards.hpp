#pragma once

#include <set>

#include "edgematch/maximize.hpp"
#include "ledger/score_records.hpp"

namespace edgematch::detail {

struct ScoredBoard {
  Board board;
  Score score{};
  /// The colours on show, in the least of the board's rotations. Equal for boards that look the same.
  std::string look;
};

/// Scores a board with `verify`. Throws InputError unless it is whole and legal, and holds every hint.
ScoredBoard scored(const Puzzle& puzzle, Board board);

[[nodiscard]] inline Score perfect_score(Size size) {
  return Score{2 * size.squares() - size.width - size.height};
}

/// Keeps the best boards that look different, and adds up the statistics of stints.
class BestBoards {
 public:
  explicit BestBoards(const Puzzle& puzzle) { standings_.perfect = perfect_score(puzzle.size); }

  /// True if the board is now among the best.
  bool offer(const ScoredBoard& entry);
  void add(const StintRecord& stint);
  [[nodiscard]] const Standings& standings() const { return standings_; }

 private:
  Standings standings_;
  std::set<std::string> looks_;
};

}  // namespace edgematch::detail
