#pragma once

// A caller's weights, in merit's units and by the moves of the guided search.
#include "edgematch/guidance.hpp"
#include "guided/piece_groups.hpp"

namespace edgematch::detail {

/// Throws InputError unless the weights and the scale suit the puzzle.
void check_guidance(const Puzzle& puzzle, const Guidance& guidance);

/// Twins whose weights differ are no longer twins.
void split_twins_by_weight(const Weights& weights, CheckedProblem& problem);

class MoveWeights {
 public:
  MoveWeights(const Weights& weights, const CheckedProblem& problem, const PieceGroups& groups);

  [[nodiscard]] bool empty() const { return table_.empty(); }
  /// Where a square's weights start in the table. Squares with equal weights share them.
  [[nodiscard]] std::uint32_t row_of(Square square) const {
    return empty() ? 0 : rows_[index_of(size_, square)];
  }
  /// The best move of a square has 0. That changes no ranking, since nodes of one depth fill the same
  /// squares.
  [[nodiscard]] int of(std::uint32_t row, GroupMove move) const { return empty() ? 0 : table_[row + move]; }
  [[nodiscard]] const std::vector<int>& table() const { return table_; }

 private:
  Size size_;
  std::vector<std::uint32_t> rows_;
  std::vector<int> table_;
};

}  // namespace edgematch::detail
