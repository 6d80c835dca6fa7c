#pragma once

// A stage is a few levels of one pass, in which each move has a fixed loss of rank. That loss is what the
// move would take from the merit of an average member. A batch's members use up the same colours, so this
// guides about as well as their exact merits, and lets each list of moves be sorted once for all of them.
#include "guided/host/partial_board.hpp"

namespace edgematch::detail {

/// A member as a walker gave it, before the host has checked it.
struct TracedMember {
  GroupPath path;
  int merit = 0;
  int faults = 0;
  /// By colour.
  std::vector<Stock> stocks;
};

class Stage {
 public:
  struct Level {
    [[nodiscard]] bool allows_faults() const { return faults != Faults::none; }

    Faults faults = Faults::none;
    /// Losses are counted from this gain.
    int best_gain = 0;
    std::uint32_t first_quad = 0;
    /// As in the kernel's WalkLevel.
    std::array<int, 3> least_loss{FORBIDDEN_LOSS, FORBIDDEN_LOSS, FORBIDDEN_LOSS};
    int window = 0;
  };

  /// `sample` has some of the members that the stage starts from, and at least one.
  Stage(const PassShape& shape, std::span<const TracedMember> sample);

  /// `window` is the rank at which the level's histogram starts.
  void add_level(Faults faults, int window, std::optional<int> best_gain = {});
  void drop_level();
  /// The same levels with the losses of other members. Equal merits get equal ranks in both.
  [[nodiscard]] Stage fitted_to(std::span<const TracedMember> sample) const;

  [[nodiscard]] const PassShape& shape() const { return shape_; }
  [[nodiscard]] int first_level() const { return first_level_; }
  [[nodiscard]] int length() const { return static_cast<int>(levels_.size()); }
  [[nodiscard]] const Level& level(int index) const { return levels_[index]; }
  [[nodiscard]] const GuidedSquare& square(int index) const { return (*shape_.order)[first_level_ + index]; }
  /// The merit of a typical member, which has USUAL_RANK.
  [[nodiscard]] int origin() const { return origin_; }
  /// The range of the noise that is added to each member's rank.
  [[nodiscard]] std::uint32_t shuffle() const;
  /// The sorted lists of all levels.
  [[nodiscard]] const std::vector<int>& entries() const { return entries_; }

  /// What a move loses in the list of this phase. Empty if the level does not allow it there.
  [[nodiscard]] std::optional<int> loss_of(int index, GroupMove move, int phase) const;
  /// What a move loses besides, for each key or extra side on which it leaves a join of this colour
  /// unmatched.
  [[nodiscard]] int fault_loss(ColourIndex colour) const;

 private:
  [[nodiscard]] std::optional<int> gain_of(int index, GroupMove move, int phase) const;
  [[nodiscard]] bool have_same_lists(int one, int other) const;
  void add_lists(int index, std::optional<int> best_gain);

  PassShape shape_;
  int first_level_;
  int origin_ = 0;
  /// By colour, the mean gain of each StockChange.
  std::vector<std::array<int, 4>> gains_;
  std::vector<Level> levels_;
  std::vector<int> entries_;
};

}  // namespace edgematch::detail
