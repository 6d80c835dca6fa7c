#pragma once

// Brendan Owen's complex theory. The expected number of ways to fill some squares is the number of ways to
// lay pieces of the right kinds on them, times the chance that all their joins match.
#include "plan/tree.hpp"
#include "plan/wide_real.hpp"

namespace edgematch::detail {

/// How the theory treats the sides of pieces that are already placed.
enum class OpenSides {
  anonymous,  ///< like any other join, as in the published figures
  coloured,   ///< by how common their colours still are, which is what tells one partial board from another
};

/// Equal for the pieces, and the rim patterns of the squares, that suit each other. It is below
/// `Theory::kinds`.
int kind_number(const Puzzle& puzzle, const Piece& piece);

class Theory {
 public:
  /// A kind of piece or square says which of its sides are the rim.
  static constexpr std::size_t kinds = 16;

  /// All that the theory needs to know of a set of filled squares.
  struct Filling {
    WideReal ways = 1;
    std::array<std::uint16_t, kinds> squares_by_kind{};
    std::array<std::uint16_t, 2> joins_by_family{};
  };

  /// For any of these open squares, given the pieces on `fixed` and those in `pool`.
  Theory(const CheckedProblem& problem, const Board& fixed, std::span<const int> pool,
         std::span<const Square> squares, OpenSides open_sides);

  /// Replaces the expected number of moves that fit the fixed pieces around a square by the real one.
  void set_moves(Square square, std::size_t moves);

  /// `is_filled` says whether a neighbour of the square is in the filling.
  template <class IsFilled>
  void add(Filling& filling, Square square, IsFilled is_filled) const {
    const Terms& terms = terms_[index_of(size_, square)];
    const int free_pieces = pieces_[terms.kind] - filling.squares_by_kind[terms.kind]++;
    filling.ways *= std::max(free_pieces, 0) * terms.moves_per_piece;
    for (const int family : {0, 1}) filling.joins_by_family[family] += terms.fixed_joins[family];
    for (const Side side : all_sides) {
      if (terms.family[side] != no_family && is_filled(beside(square, side)))
        ++filling.joins_by_family[terms.family[side]];
    }
  }

  [[nodiscard]] WideReal width(const Filling& filling) const {
    WideReal width = filling.ways;
    for (const int family : {0, 1}) {
      const std::size_t joins = filling.joins_by_family[family];
      width *= joins < chances_[family].size() ? chances_[family][joins] : WideReal{};
    }
    return width;
  }

  /// The ways to fill the first 1, 2, ... squares of an order.
  [[nodiscard]] std::vector<WideReal> widths(std::span<const Square> order) const;
  /// Their sum.
  [[nodiscard]] WideReal nodes(std::span<const Square> order) const;

 private:
  static constexpr int no_family = -1;

  /// What filling one square adds. Joins fall into two families, each of which draws on its own sides.
  struct Terms {
    int kind = 0;
    double moves_per_piece = 0;
    std::array<std::uint16_t, 2> fixed_joins{};
    /// By side, for the neighbours that are not fixed.
    std::array<int, 4> family{no_family, no_family, no_family, no_family};
  };

  Size size_;
  std::vector<Terms> terms_;
  std::array<int, kinds> pieces_{};
  /// For each family, element j is the chance that j random joins all match.
  std::array<std::vector<WideReal>, 2> chances_;
};

/// The size of a tree that has its maker's solution. Wrong boards branch off the path to that one, even where
/// the theory expects none.
struct PlantedTree {
  template <class IsFilled>
  void add(const Theory& theory, Square square, IsFilled is_filled) {
    theory.add(filling, square, is_filled);
    const WideReal before = std::exchange(width_by_chance, theory.width(filling));
    wrong_boards = (wrong_boards + 1) * (width_by_chance / before);
    nodes += wrong_boards + 1;
  }

  Theory::Filling filling{};
  WideReal width_by_chance = 1;
  /// At the last level.
  WideReal wrong_boards = 0;
  WideReal nodes = 0;
};

/// The theory's widths along one order, cut off at `largest_estimate`.
std::vector<double> complex_theory(const CheckedProblem& problem, const Board& fixed,
                                   std::span<const int> pool, std::span<const Square> order,
                                   OpenSides open_sides);

}  // namespace edgematch::detail
