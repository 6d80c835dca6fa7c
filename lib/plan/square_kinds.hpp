#pragma once

// The fast kernels run a look-ahead from tables with a row for each kind of square and each colour that its
// source may show, in which a set of moves is one 32-bit word. That suits only some trees. The planner must
// know which, so the limits are here and not with the kernels.
//
// Rules can give every square moves of its own, and so too many kinds. Squares that differ only by their
// rules then share a kind with all their moves, and a kernel filters those at each level.
#include "plan/tree.hpp"

namespace edgematch::detail {

/// Squares of one kind take the same moves, and meet their neighbours on the same sides.
struct SquareKind {
  /// Its list in SquareKinds.
  int moves = 0;
  std::array<bool, 4> along_rim{};
  /// These two face earlier squares: one in the line before, and the last one in this line.
  std::optional<Side> source{};
  std::optional<Side> near{};
  /// These two face later squares: the target, and the next one in this line.
  std::optional<Side> target{};
  std::optional<Side> next{};
  /// As in LookAhead::Level. If set, they are `next` and `near`.
  std::optional<Side> onward{};
  std::optional<Side> back{};

  friend auto operator<=>(const SquareKind&, const SquareKind&) = default;  // NOLINT(modernize-use-nullptr)
};

/// Joins along the rim have one palette and all others have another. Each numbers its colours from 0.
class SquareKinds {
 public:
  static constexpr int most_colours_in_palette = 12;
  static constexpr int most_colours = 16;
  static constexpr std::size_t most_moves_in_row = 32;
  static constexpr int most_rows = 128;
  static constexpr int most_levels = 127;
  static constexpr int most_twins = 3;

  /// Empty if the tree has no look-ahead, or is beyond a limit.
  static std::optional<SquareKinds> of(const Tree& tree);

  [[nodiscard]] const SquareKind& at(int level) const { return kinds_[level]; }
  /// Ascending.
  [[nodiscard]] const std::vector<Move>& moves_of(const SquareKind& kind) const { return moves_[kind.moves]; }
  /// True if a level may take only some of its kind's moves.
  [[nodiscard]] bool needs_filters() const { return needs_filters_; }
  [[nodiscard]] int inner_colours() const { return sizes_[0]; }
  [[nodiscard]] int frame_colours() const { return sizes_[1]; }
  /// The size of a side's palette. A missing side has one colour.
  [[nodiscard]] int colours_on(const SquareKind& kind, std::optional<Side> side) const {
    return side ? sizes_[kind.along_rim[*side] ? 1 : 0] : 1;
  }
  /// The number in that palette of the colour that a move shows there.
  [[nodiscard]] int number(const SquareKind& kind, Move move, std::optional<Side> side) const {
    return side ? numbers_[kind.along_rim[*side] ? 1 : 0][tree_->colour(move, *side)] : 0;
  }

 private:
  /// The moves are those of `wider`, which is the tree itself or its `by_family`.
  SquareKinds(const Tree& tree, const Tree& wider);
  [[nodiscard]] bool fits();
  /// Returns the most sides of pieces that have one colour of a palette.
  std::size_t number_colours();
  [[nodiscard]] bool has_short_rows() const;

  const Tree* tree_;
  bool needs_filters_;
  std::vector<SquareKind> kinds_;
  std::vector<std::vector<Move>> moves_;
  std::array<std::array<int, most_colours_in_set>, 2> numbers_{};
  std::array<int, 2> sizes_{};
};

/// Tells the sides of all pieces apart, however they are turned.
constexpr int side_of_piece(Move move, Side side) { return 4 * piece_of(move) + (side + 4 - move % 4) % 4; }

}  // namespace edgematch::detail
