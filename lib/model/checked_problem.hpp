#pragma once

#include <vector>

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// A best board needs the right kinds of piece, but no colours that can all be paired.
enum class Goal { solution, best_board };

/// A problem once checked, with what follows from it worked out.
struct CheckedProblem {
  /// Throws InputError for anything that cannot be searched.
  explicit CheckedProblem(const Problem& problem, Goal goal = Goal::solution);

  /// True if no piece is left over, so every solution uses the same pieces.
  [[nodiscard]] bool uses_whole_pool() const { return pool.size() == open.size(); }

  Puzzle puzzle;
  Board hinted;
  /// The squares of the region that no hint fixes, row by row.
  std::vector<Square> open;
  /// Indices of the pieces that may go there, ascending.
  std::vector<int> pool;
  bool whole_board = false;
};

/// The hints as a board. Throws InputError, naming the squares, if they contradict each other or the rim.
Board hinted_board(const Puzzle& puzzle);

}  // namespace edgematch::detail
