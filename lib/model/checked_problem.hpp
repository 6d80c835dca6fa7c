#pragma once

#include <algorithm>
#include <vector>

#include "model/square_moves.hpp"

namespace edgematch::detail {

/// A solution needs colours that pair up. A best board needs only enough corner, edge and inner pieces. A
/// completion is a solution from a caller's partial board, which may have any move that keeps the rules.
enum class Purpose { solution, completion, best_board };

/// A problem that has passed every check. Each public call makes one, and the layers below take it on trust.
struct CheckedProblem {
  /// Throws InputError for anything that cannot be searched.
  explicit CheckedProblem(const Problem& problem, Purpose purpose = Purpose::solution);

  /// True if no piece is left over, so every solution uses the same pieces.
  [[nodiscard]] bool uses_whole_pool() const { return pool.size() == open.size(); }
  /// False for a square that is off the board.
  [[nodiscard]] bool is_open(Square square) const { return std::ranges::binary_search(open, square); }
  /// True if only a part of a board is refilled.
  [[nodiscard]] bool has_fixed_pieces() const { return hinted.as_hints().size() > puzzle.hints.size(); }

  /// Call it after changing `open` or `pool`.
  void update_moves() { moves = SquareMoves(puzzle, open, pool); }
  /// Throws InputError, naming the square and its rules, if those leave it no move.
  void expect_a_move_for_each_square() const;

  Puzzle puzzle;
  /// The hints, and the pieces that stay around a part that is refilled. Those need not match.
  Board hinted;
  /// As the caller gave it, hinted squares included. It decides only how boards are shown.
  std::vector<Square> given_region;
  /// The squares of the region that no hint fixes, row by row.
  std::vector<Square> open;
  /// Indices of the pieces that may go there, ascending.
  std::vector<int> pool;
  bool whole_board = false;
  SquareMoves moves;
};

/// For each side of a square, the colour that it must show to match a fixed piece, if it faces one.
using FixedColours = std::array<std::optional<Colour>, 4>;
FixedColours fixed_colours_at(const CheckedProblem& problem, Square square);

/// Those of a square's moves that also match the fixed pieces around it.
std::vector<Move> suitable_moves(const CheckedProblem& problem, Square square, bool merge_alike);

}  // namespace edgematch::detail
