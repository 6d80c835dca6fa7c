#pragma once

#include <set>

#include "plan/fill_orders.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// Colours that some sides should show. Each word has a byte for each side, `up` the lowest.
struct Demand {
  std::uint32_t colours = 0;
  /// 255 for a side that has a demand.
  std::uint32_t sides = 0;

  void add(Side side, int colour) {
    colours |= static_cast<std::uint32_t>(colour) << (8 * side);
    sides |= side_mask(side);
  }
  [[nodiscard]] int mismatches(std::uint32_t shown) const {
    const std::uint32_t wrong = (shown ^ colours) & sides;
    const std::uint32_t top_bits = (((wrong & 0x7F7F7F7FU) + 0x7F7F7F7FU) | wrong) & 0x80808080U;
    return static_cast<int>((top_bits >> 7U) * 0x01010101U >> 24U);
  }
  static std::uint32_t side_mask(Side side) { return 255U << (8 * side); }
};

/// True for a join between two squares along one border. Few colours occur there, so a mismatch gains little.
bool is_frame_join(const Puzzle& puzzle, Square square, Side side);
/// True for a side of an unturned piece that can only lie in such a join.
bool is_frame_side(const Puzzle& puzzle, const Piece& piece, Side side);

inline bool is_rim_side(const Puzzle& puzzle, const Piece& piece, Side side) {
  return puzzle.has_rim && piece[side] == Colour::rim;
}

/// The moves that suit the rim around a square, whatever its neighbours show.
std::vector<Move> legal_moves(const CheckedProblem& problem, Square square);

/// The tree of a best-score search. Any free piece that suits the rim may go on a square, and this says how
/// many joins it would mismatch.
class ScoreTree {
 public:
  ScoreTree(const CheckedProblem& problem, const FillOrder& order, const std::vector<Colour>& colours);

  [[nodiscard]] const CheckedProblem& problem() const { return problem_; }
  /// The moves that match.
  [[nodiscard]] const Tree& matching() const { return tree_; }
  [[nodiscard]] int depth() const { return tree_.depth(); }

  /// Squares of one kind have the same legal moves.
  [[nodiscard]] int kind_at(int level) const { return kind_at_[level]; }
  [[nodiscard]] const std::vector<std::vector<Move>>& moves_by_kind() const { return moves_by_kind_; }
  [[nodiscard]] bool suits(int level, Move move) const {
    const auto& legal = moves_by_kind_[kind_at_[level]];
    return std::binary_search(legal.begin(), legal.end(), move);
  }
  /// In the tree's numbers, those that can meet away from the frame.
  [[nodiscard]] const std::set<int>& inner_colours() const { return inner_colours_; }
  /// Its sides that show a chosen colour.
  [[nodiscard]] int weight(Move move) const { return weights_[piece_of(move)]; }

  /// What the hints, and those neighbours that `path` has filled, ask of a level's square.
  [[nodiscard]] Demand demand(int level, std::span<const Move> path) const;
  [[nodiscard]] int mismatches(int level, std::span<const Move> path) const {
    return demand(level, path).mismatches(tree_.sides(path[level]));
  }
  [[nodiscard]] Board board(const Path& path) const;

 private:
  const CheckedProblem& problem_;
  Tree tree_;
  std::vector<Demand> from_hints_;
  std::vector<int> kind_at_;
  std::vector<std::vector<Move>> moves_by_kind_;
  std::vector<int> weights_;
  std::set<int> inner_colours_;
};

}  // namespace edgematch::detail
