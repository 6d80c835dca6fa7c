#pragma once

// The moves that each open square may take, whatever its neighbours hold. The rim, the hints, the excluded
// pieces and the rules all come down to this, and every search builds its tables from it.
#include <bitset>
#include <functional>
#include <span>

#include "model/grid.hpp"
#include "model/piece_matching.hpp"

namespace edgematch::detail {

using MoveSet = std::bitset<4 * max_pieces>;

/// Moves of one role look the same, and no rule tells their pieces apart in any turn. So a search may try
/// just one of them.
enum class Role : std::uint32_t {};

class SquareMoves {
 public:
  SquareMoves() = default;
  /// For these squares, and the pieces with these indices. The rules must have been checked.
  SquareMoves(const Puzzle& puzzle, std::span<const Square> open, std::span<const int> pool);

  /// Drops each move that is in no way to give every square a piece. Without this, a search would spend the
  /// pieces that a rule needs later, and find out only there.
  void keep_matchable();
  /// Gives different roles to moves whose keys differ.
  void split_roles(const std::function<std::vector<int>(Move)>& key_of);

  /// Squares of one kind take the same moves.
  [[nodiscard]] int kind_at(Square square) const { return kinds_[index_of(size_, square)]; }
  [[nodiscard]] bool takes(Square square, Move move) const { return sets_[kind_at(square)][move]; }
  /// Ascending. With `merge_alike`, a piece has only its different turns.
  [[nodiscard]] std::vector<Move> at(Square square, bool merge_alike = false) const;
  /// Those of them that show the same colours as this move.
  [[nodiscard]] std::vector<Move> looking_like(Square square, Move move) const;
  [[nodiscard]] PieceChoices pieces_at(std::span<const Square> squares) const;
  /// The share of the moves that suit the square's rim which its own rules leave.
  [[nodiscard]] double share_allowed(Square square) const { return shares_[index_of(size_, square)]; }

  [[nodiscard]] Role role_of(Move move) const { return roles_[move]; }
  /// The first turn of a twin of the move's piece that has the move's role.
  [[nodiscard]] Move turned_like(int twin, Move move) const;
  /// Equal for twins, and for no other pieces.
  [[nodiscard]] Role twin_key(int piece) const;
  /// The turns of a piece that have different roles: 1, 2 or 4.
  [[nodiscard]] int different_turns(int piece) const;
  /// The turns of a piece that have the role of any one of them.
  [[nodiscard]] int alike_turns(int piece) const { return turns_ / different_turns(piece); }
  /// True if some square takes moves that look the same but have different roles.
  [[nodiscard]] bool splits_look_alikes() const { return splits_look_alikes_; }
  /// The board's rotations that change no rule, the identity first.
  [[nodiscard]] const std::vector<Turns>& rotations() const { return rotations_; }

 private:
  void apply_rules(const Puzzle& puzzle, std::vector<MoveSet>& by_square);
  void keep_rotations(const std::vector<MoveSet>& by_square);
  void number_kinds(const std::vector<MoveSet>& by_square);
  void split_roles_by_kinds();

  Size size_;
  /// 1 if pieces do not turn, or else 4.
  int turns_ = 4;
  bool has_rules_ = false;
  std::vector<Square> open_;
  /// By move.
  std::vector<Role> looks_;
  std::vector<Role> roles_;
  /// By kind.
  std::vector<MoveSet> sets_;
  /// By square.
  std::vector<int> kinds_;
  std::vector<double> shares_;
  std::vector<Turns> rotations_;
  bool splits_look_alikes_ = false;
};

}  // namespace edgematch::detail
