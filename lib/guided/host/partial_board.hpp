#pragma once

// The host's own form of a node of the guided search, for its narrow beams and to check what devices find.
#include <climits>

#include "guided/guided_plan.hpp"
#include "model/random.hpp"

namespace edgematch::detail {

/// A threshold that every merit reaches.
inline constexpr int any_merit = INT_MIN;

/// A pass without its cuts: its plan, its order and its noise.
struct PassShape {
  const GuidedPlan* plan;
  const GuidedOrder* order;
  /// Picks the noise that breaks ties of merit. It is odd.
  std::uint32_t salt = 1;
  /// The first levels, whose members get the recipe's larger noise too.
  int shuffled_levels = 0;
  /// The nodes that it starts from, which are all equally deep.
  std::span<const Start> starts = plan->outline_of(*order).starts;

  [[nodiscard]] int first_depth() const { return static_cast<int>(starts.front().path.size()); }
  [[nodiscard]] PassShape in_order(std::size_t index) const {
    return {plan, &plan->orders[index], salt, shuffled_levels};
  }
};

struct Child {
  int merit = 0;
  GroupMove move = 0;
  std::uint8_t faults = 0;
};

class PartialBoard {
 public:
  explicit PartialBoard(const PassShape& shape);

  [[nodiscard]] const PassShape& shape() const { return shape_; }
  [[nodiscard]] const GroupPath& path() const { return path_; }
  [[nodiscard]] Board board() const { return shape_.plan->board(*shape_.order, path_); }
  /// What the moves have added to the merit, with noise that breaks ties.
  [[nodiscard]] int merit() const { return merit_; }
  /// The merit as a kernel works it out: from the stocks and the weights alone, less the cost of the faults.
  [[nodiscard]] int exact_merit() const;
  [[nodiscard]] int faults() const { return faults_; }
  [[nodiscard]] const std::vector<Stock>& stocks() const { return stocks_; }
  [[nodiscard]] std::size_t free_pieces(GroupMove move) const { return free_[piece_of(move)]; }
  [[nodiscard]] bool has_free(GroupMove move) const { return free_pieces(move) > 0; }
  /// The colour that this side of the next square should show, or else blank.
  [[nodiscard]] ColourIndex wanted(Side side) const;

  /// Appends the children whose move has this many faults, whose merit reaches `cut`, and that keep `limits`.
  void list_children(Faults faults, int cut, const LevelLimits& limits, std::vector<Child>& children);
  /// True if a piece of the move's group is free and suits the square, and the goal allows the move's faults.
  [[nodiscard]] bool may_place(GroupMove move) const;
  [[nodiscard]] bool keeps(const LevelLimits& limits, GroupMove move, int faults) const;
  /// The move must pass `may_place`.
  [[nodiscard]] Child child(GroupMove move);
  /// What the move would add to the merit of another table, without noise and the cost of faults.
  [[nodiscard]] int gain(GroupMove move, const MeritTable& table);
  void place(const Child& child);

  /// The slots of the `count` open joins that will be closed first.
  [[nodiscard]] std::vector<std::uint16_t> next_slots(std::size_t count) const;
  /// Swaps the colours of these open joins, which changes the board's future but not its merit. `path` then
  /// no longer describes the board.
  void shuffle_joins(std::span<const std::uint16_t> slots, Random& random);

 private:
  [[nodiscard]] const GuidedSquare& square() const { return (*shape_.order)[path_.size()]; }
  [[nodiscard]] int faults_of(GroupMove move) const;
  template <class Visit>
  void for_each_move(Faults faults, Visit visit) const;
  template <class Visit>
  void for_each_change(GroupMove move, Visit visit) const;

  PassShape shape_;
  GroupPath path_;
  /// By group, its free pieces.
  std::vector<std::uint16_t> free_;
  std::vector<Stock> stocks_;
  std::vector<ColourIndex> slots_;
  int merit_ = 0;
  int weight_ = 0;
  int faults_ = 0;
  int chosen_sides_ = 0;
};

/// The node at the end of a path. Empty unless each of its moves may be placed, and keeps the plan's limits.
std::optional<PartialBoard> node_of(const PassShape& shape, const GroupPath& path);

}  // namespace edgematch::detail
