#pragma once

// A tree may leave out boards that are rotations of others, or that differ only in which twin lies where. Its
// leaves must then be weighted to give the true counts.
#include "edgematch/count.hpp"
#include "model/look.hpp"
#include "model/random.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// Groups of pool pieces that look alike and that no rule tells apart, each ascending.
std::vector<std::vector<int>> twin_groups(const CheckedProblem& problem);

/// Turns the leaves of a tree into solutions and distinct solutions.
///
/// A leaf stands for several solutions when the tree pins a corner or merges alike pieces. Several leaves
/// stand for one distinct solution when it does not.
class Symmetries {
 public:
  Symmetries(const CheckedProblem& problem, const TreeSpec& spec);

  /// True if counts do not follow from the number of leaves, so that the host must see each leaf.
  [[nodiscard]] bool needs_leaves() const { return needs_leaves_; }
  /// The solutions that every leaf stands for, unless `needs_leaves()`.
  [[nodiscard]] const Count& uniform_weight() const { return uniform_weight_; }
  [[nodiscard]] Count weight(std::span<const Move> leaf) const;
  /// Turns the theory's ways to finish a partial board into the solutions that its subtree stands for. The
  /// theory knows nothing of pins or merged twins.
  [[nodiscard]] double subtree_weight(std::span<const Move> path) const;
  /// Empty for a region. `representatives` is used only if `needs_leaves()`.
  [[nodiscard]] std::optional<Count> distinct(const Count& solutions, const Count& representatives) const;

  /// The board rotations that keep the hints and the rules, the identity included.
  [[nodiscard]] std::size_t rotations() const { return rotations_.size(); }
  [[nodiscard]] const std::vector<Turns>& kept_rotations() const { return rotations_; }
  /// Those of which the tree has only the first.
  [[nodiscard]] std::vector<Turns> rotations_left_out() const {
    return spec_.pin ? rotations_ : std::vector{Turns{0}};
  }
  /// The moves that one of the tree stands for, itself included.
  [[nodiscard]] std::vector<Move> moves_merged_with(Move move) const;
  /// True if every leaf is a distinct solution of its own.
  [[nodiscard]] bool leaves_are_distinct() const { return leaves_are_distinct_; }
  /// True for exactly one leaf of each distinct solution.
  [[nodiscard]] bool is_representative(std::span<const Move> leaf) const;
  /// The leaf of a tree that merges alike moves which stands for these moves.
  [[nodiscard]] Path first_numbering(std::span<const Move> moves) const;
  /// A few bytes for each square, equal for the leaves of one distinct solution and for no others.
  [[nodiscard]] std::string solution_key(std::span<const Move> leaf) const;

  /// One of the solutions that a leaf stands for, each as likely as the others.
  [[nodiscard]] Board random_board(std::span<const Move> leaf, Random& random) const;
  /// The hints and the moves.
  [[nodiscard]] Board board(std::span<const Move> path) const;
  /// Puts the moves on a board, over any that it has there.
  void place(std::span<const Move> path, Board& board) const;

 private:
  [[nodiscard]] Look least_look(std::span<const Move> leaf) const;
  /// The ways to choose twins and turns that look like this path's.
  [[nodiscard]] Count numberings_of(std::span<const Move> path) const;
  [[nodiscard]] bool is_first_numbering(std::span<const Move> leaf) const;
  [[nodiscard]] bool has_lesser_look_alike(std::span<const Move> leaf) const;
  void find_rotations();

  CheckedProblem problem_;
  TreeSpec spec_;
  std::vector<std::vector<int>> groups_;
  std::vector<int> group_of_;
  std::vector<Turns> rotations_{Turns{0}};
  Count uniform_weight_ = 1;
  Count numberings_ = 1;
  bool needs_leaves_ = false;
  bool leaves_are_distinct_ = false;
};

}  // namespace edgematch::detail
