#pragma once

// A problem made ready for the guided search: what is sought, the orders that passes may take, and the merit.
// It depends on no device and no clock, so every machine makes the same one.
#include "guided/depth_first/side_weights.hpp"
#include "guided/guided_orders.hpp"
#include "guided/kernel_interface.hpp"
#include "guided/merit.hpp"
#include "guided/move_lists.hpp"
#include "guided/move_weights.hpp"
#include "guided/starts.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

/// How many faults a move has, or may have.
enum class Faults : std::uint8_t { none, one, several };

/// One level of an order.
struct GuidedSquare {
  /// For each side, a slot.
  using Slots = std::array<std::uint16_t, 4>;

  Square square;
  /// A join is open while only one of its squares is filled, and a slot holds its colour meanwhile. These are
  /// the slots of the joins that a move here closes, and of the joins that it opens.
  Slots closed{NO_SLOT, NO_SLOT, NO_SLOT, NO_SLOT};
  Slots opened{NO_SLOT, NO_SLOT, NO_SLOT, NO_SLOT};
  /// The sides that close a slot. The first two are the keys by which moves are looked up.
  std::vector<Side> closing{};
  /// A byte for each side: the colour of the hint that it faces, or else blank.
  std::uint32_t hinted = 0;
  /// Its place in `GuidedPlan::lists`.
  std::size_t lists = 0;
  /// Its row of `GuidedPlan::weights`.
  std::uint32_t weights = 0;
};

using GuidedOrder = std::vector<GuidedSquare>;

FillOrder squares_of(const GuidedOrder& order);

/// What a strategy's breaks and quota ask of the children at one level.
struct LevelLimits {
  int most_faults = UINT16_MAX;
  int least_chosen_sides = 0;

  friend bool operator==(const LevelLimits&, const LevelLimits&) = default;
};

class GuidedPlan {
 public:
  /// With no goal, it is the plan of a hunt for solutions. Throws InputError if the strategy, the recipe
  /// or the guidance does not suit.
  GuidedPlan(CheckedProblem checked, std::optional<Goal> sought, const Strategy& strategy,
             const Recipe& changes = {}, const Guidance& guidance = {});

  [[nodiscard]] int depth() const { return static_cast<int>(problem.open.size()); }
  [[nodiscard]] bool allows_mismatches() const { return goal == Goal::joins; }
  [[nodiscard]] bool allows_holes() const { return goal == Goal::pieces; }
  [[nodiscard]] bool allows_faults() const { return allows_mismatches() || allows_holes(); }
  [[nodiscard]] int fault_cost() const { return static_cast<int>(recipe.fault_cost * merit_unit); }
  [[nodiscard]] int most_faults() const { return 4 * depth(); }
  /// Before this level, matching moves alone fill a beam, so faults are not allowed.
  [[nodiscard]] int first_fault_level() const { return static_cast<int>(recipe.faults_from * widest_level); }
  /// What a move at this level may have, if the goal allows faults.
  [[nodiscard]] Faults faults_at(int level) const;
  [[nodiscard]] bool has_limits() const;
  [[nodiscard]] int chosen_sides_of(GroupMove move) const;
  /// A table that is indexed as `merit` is, but values the stocks by another recipe.
  [[nodiscard]] MeritTable merit_with(const FullRecipe& other, double scale = 1) const;
  [[nodiscard]] bool has_starts() const { return !outlines.empty(); }
  /// The starts of one of the plan's orders.
  [[nodiscard]] const Outline& outline_of(const GuidedOrder& order) const {
    return outlines.size() > 1 ? outlines[&order - orders.data()]
           : has_starts()      ? outlines.front()
                               : empty_outline();
  }
  /// Equal for plans that have the same starts. Empty if there are none.
  [[nodiscard]] std::string starts_fingerprint() const;
  /// From this depth on, every node is a board to keep. That is so only for `Goal::rows`.
  [[nodiscard]] int first_kept_depth() const {
    return goal == Goal::rows && keep ? depth() - (faultless - *keep) : depth();
  }
  /// Equal for plans whose passes are the same.
  [[nodiscard]] std::string fingerprint() const;
  /// How many moves of a node at this depth count as placed. For rows, moves beyond the first empty square do
  /// not.
  [[nodiscard]] int squares_counted(int depth) const;
  /// A node's board: the hints, and the moves that `squares_counted` counts.
  [[nodiscard]] Board board(const GuidedOrder& order, const GroupPath& path) const;

  CheckedProblem problem;
  std::optional<Goal> goal;
  FullRecipe recipe;
  double merit_scale;
  PieceGroups groups;
  MoveWeights weights;
  /// For `Goal::rows`, the order in which squares count. Empty for other goals.
  FillOrder counting_order;
  /// True if the caller named the order.
  bool has_given_order;
  /// Empty without a caller's starts. If there are several, each has one order, and a pass searches them all.
  std::vector<Outline> outlines;
  std::vector<MoveLists> lists;
  /// The most slots that an order needs.
  int slots = 0;
  /// A wide pass races all the orders. Others take one of the first `favoured_orders`.
  std::size_t favoured_orders = 1;
  std::vector<GuidedOrder> orders;
  std::vector<LevelLimits> limits;
  /// By colour, 1 if the quota counts it.
  std::vector<std::uint8_t> is_chosen;
  /// By complex theory, the nodes at each level of the first order's tree without faults.
  std::vector<double> theory;
  /// Where that tree is widest.
  int widest_level = 0;
  MeritTable merit;
  /// The joins or the pieces, as the goal counts, of a board with no fault on the open squares.
  int faultless = 0;
  /// Set for a hunt whose wide passes go depth first.
  std::optional<SideWeights> side_weights;
  /// Set for the plan of a proof, whose pass of `guided::proof_width` holds every node that keeps the limits:
  /// a forecast of those nodes.
  std::optional<double> proof_nodes;
  /// Passes report every board with at least so many joins or pieces, and not only the best.
  std::optional<int> keep;

 private:
  [[nodiscard]] bool may_go_depth_first() const;
  [[nodiscard]] OrderChoice choose_orders(const Strategy& strategy) const;
  std::vector<GuidedOrder> lay_out(const Strategy& strategy);
};

/// The plan with the merit of its depth-first passes, so that the host's beams can stand for those.
GuidedPlan with_side_merit(GuidedPlan plan);

}  // namespace edgematch::detail
