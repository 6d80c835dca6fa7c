#pragma once

// Pieces that differ only on sides that nothing will meet are one class. A count need only know how many of
// each class are used.
#include "plan/tree.hpp"

namespace edgematch::detail {

/// What is counted: the ways to lay numbered, turned pieces, or the ways that look different.
enum class Counted { solutions, looks };

/// All the moves of one class that are alike on the sides that matter at a square.
struct ClassMove {
  int piece_class = 0;
  /// A byte for each side, `up` the lowest. It is 0 where the side does not matter.
  std::uint32_t sides = 0;
  /// Each piece of the class has equally many of these. They are in the order of the pieces.
  std::vector<Move> moves{};
};

class PieceClasses {
 public:
  PieceClasses(const CheckedProblem& problem, Counted counted);

  [[nodiscard]] Counted counted() const { return counted_; }
  /// Colours are numbered from 0, as in a Tree.
  [[nodiscard]] int colours() const { return colours_; }
  /// Each class's pieces. Those that suit no square are in none.
  [[nodiscard]] const std::vector<std::vector<int>>& pieces() const { return pieces_; }
  /// For an open square.
  [[nodiscard]] const std::vector<ClassMove>& moves_at(Square square) const {
    return moves_by_kind_[kind_of_square_[index_of(size_, square)]];
  }

 private:
  Counted counted_;
  Size size_;
  int colours_ = 0;
  std::vector<std::vector<int>> pieces_;
  std::vector<std::size_t> kind_of_square_;
  std::vector<std::vector<ClassMove>> moves_by_kind_;
};

}  // namespace edgematch::detail
