#pragma once

// The host's own form of a node of the guided search. kernels/guided/guided_walk.cl must agree with it
// exactly.
#include <climits>

#include "guided/guided_plan.hpp"
#include "model/random.hpp"

namespace edgematch::detail {

/// A threshold that every merit reaches, and one that none does.
inline constexpr int any_merit = INT_MIN;
inline constexpr int no_merit = INT_MAX;

/// A pass without its cuts: its plan, its order and its noise.
struct PassShape {
  const GuidedPlan* plan = nullptr;
  const GuidedOrder* order = nullptr;
  /// Picks the noise that breaks ties of merit.
  std::uint32_t salt = 0;
};

/// How many faults the children of a node have.
enum class Faults : std::uint8_t { none, one, several };

struct Child {
  int merit = 0;
  SideNumber side = 0;
  std::uint8_t faults = 0;
};

class PartialBoard {
 public:
  explicit PartialBoard(const PassShape& shape);

  [[nodiscard]] const SidePath& path() const { return path_; }
  [[nodiscard]] int merit() const { return merit_; }
  [[nodiscard]] int faults() const { return faults_; }

  /// Appends the children whose move has this many faults, whose merit reaches `cut`, and that keep `limits`.
  void list_children(Faults faults, int cut, const LevelLimits& limits, std::vector<Child>& children);
  /// True if the piece is free and suits the square, and the goal allows the move's faults.
  [[nodiscard]] bool may_place(SideNumber side) const;
  [[nodiscard]] bool keeps(const LevelLimits& limits, SideNumber side, int faults) const;
  /// The move must pass `may_place`.
  [[nodiscard]] Child child(SideNumber side);
  /// What the move would add to the merit of another table, without noise and the cost of faults.
  [[nodiscard]] int gain(SideNumber side, const MeritTable& table);
  void place(const Child& child);

  /// The slots of the `count` open joins that will be closed first, leaving out joins with hints.
  [[nodiscard]] std::vector<std::uint16_t> next_slots(std::size_t count) const;
  /// Swaps the colours of these open joins, which changes the board's future but not its merit. `path` then
  /// no longer describes the board.
  void shuffle_joins(std::span<const std::uint16_t> slots, Random& random);

 private:
  [[nodiscard]] const GuidedSquare& square() const { return (*shape_.order)[path_.size()]; }
  [[nodiscard]] ColourIndex wanted(int index) const { return slots_[square().closed[index]]; }
  [[nodiscard]] int faults_of(SideNumber side) const;
  [[nodiscard]] int chosen_sides_after(SideNumber side) const;
  template <class Visit>
  void for_each_move(Faults faults, Visit visit) const;
  template <class Visit>
  void for_each_change(SideNumber side, Visit visit) const;

  PassShape shape_;
  SidePath path_;
  SideSet free_;
  std::vector<Stock> stocks_;
  std::vector<ColourIndex> slots_;
  int merit_ = 0;
  int faults_ = 0;
  int chosen_sides_ = 0;
};

}  // namespace edgematch::detail
