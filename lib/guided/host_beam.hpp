#pragma once

#include "guided/score_tree.hpp"
#include "model/random.hpp"

namespace edgematch::detail {

/// The host's part of a best-score search: it fills a square at a time, and keeps the best few partial
/// boards. Best means the fewest mismatches, and then the most sides of the chosen colours.
class HostBeam {
 public:
  struct Member {
    Path path;
    PieceSet available;
    int breaks = 0;
    int weight = 0;
  };

  enum class Breaks { if_stuck, freely };

  /// `start` must hold legal moves of different pieces.
  HostBeam(const ScoreTree& score_tree, const Path& start, std::size_t width, Random& random);

  /// Throws InputError if no piece that is left suits the rim.
  void grow_to(int depth, Breaks breaks);
  /// The best first.
  [[nodiscard]] const std::vector<Member>& members() const { return members_; }

 private:
  struct Child {
    std::uint64_t rank;
    std::uint32_t parent;
    Move move;
    std::uint16_t breaks;
  };

  void offer(std::size_t parent, Move move, int breaks);
  void offer_matching_moves();
  void offer_all_moves(int level);
  void keep_best_children();
  void make_members();

  const ScoreTree& score_tree_;
  std::size_t width_;
  Random& random_;
  std::vector<std::vector<Move>> moves_by_kind_;
  std::vector<Member> members_;
  std::vector<Member> spare_;
  std::vector<Child> children_;
  /// A child with more breaks than this cannot be among the best.
  int most_breaks_ = 0;
};

/// A whole board that begins with `start`.
Board finish_board(const ScoreTree& score_tree, const Path& start, std::size_t width, Random& random);

}  // namespace edgematch::detail
