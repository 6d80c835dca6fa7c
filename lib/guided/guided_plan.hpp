#pragma once

// A problem made ready for the guided search: what is sought, the orders that passes take in turn, and the
// merit. It depends on no device and no clock, so every machine makes the same one.
#include <map>

#include "edgematch/maximize.hpp"
#include "guided/hunt_look_ahead.hpp"
#include "guided/merit.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

/// A node, as its moves. A move is named by the side of a piece that it lays on its square's first side.
using SidePath = std::vector<SideNumber>;

/// One level of an order. Its sides are counted clockwise from the first, which faces a filled square if any
/// does.
struct GuidedSquare {
  Square square;
  Side first_side = up;
  /// A join is open while only one of its squares is filled, and a slot holds its colour meanwhile. These are
  /// the slots of the joins that a move here closes, and of the joins that it opens.
  std::array<std::uint16_t, 4> closed{BLANK_SLOT, BLANK_SLOT, BLANK_SLOT, BLANK_SLOT};
  std::array<std::uint16_t, 4> opened{DISCARD_SLOT, DISCARD_SLOT, DISCARD_SLOT, DISCARD_SLOT};
  /// The rows of `GuidedPlan::suits` for its first side and its second.
  std::array<std::uint16_t, 2> suits{};
  /// The look-ahead's facts about this level, packed as kernels/guided/guided.h says.
  std::uint32_t ahead = 0;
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
  /// With no goal, it is the plan of a hunt for solutions. Throws InputError if the strategy or the pruning
  /// does not suit.
  GuidedPlan(CheckedProblem checked, std::optional<Goal> sought, const Strategy& strategy,
             Pruning pruning = Pruning::automatic);

  [[nodiscard]] int depth() const { return static_cast<int>(problem.open.size()); }
  [[nodiscard]] bool allows_mismatches() const { return goal == Goal::joins; }
  [[nodiscard]] bool allows_holes() const { return goal == Goal::pieces; }
  [[nodiscard]] bool allows_faults() const { return allows_mismatches() || allows_holes(); }
  [[nodiscard]] int fault_cost() const { return allows_holes() ? guided::hole_cost : guided::mismatch_cost; }
  [[nodiscard]] int most_faults() const { return 4 * depth(); }
  /// The share of a pass's nodes that a walk is expected to make.
  [[nodiscard]] double share_walked() const { return look_ahead ? guided::share_left_by_look_ahead : 1; }
  [[nodiscard]] bool has_limits() const;
  /// A table that is indexed as `merit` is, but values the stocks by other settings.
  [[nodiscard]] MeritTable merit_with(const guided::MeritSettings& settings) const;
  [[nodiscard]] const guided::MeritSettings& merit_settings() const;
  /// Equal for plans whose passes are the same.
  [[nodiscard]] std::string fingerprint() const;
  /// How many moves of a node at this depth count as placed. For rows, moves beyond the first empty square do
  /// not.
  [[nodiscard]] int squares_counted(int depth) const;
  /// For `Goal::rows`, the order in which squares count. Empty for other goals.
  [[nodiscard]] FillOrder counting_order() const;
  /// A node's board: the hints, and the moves that `squares_counted` counts.
  [[nodiscard]] Board board(const GuidedOrder& order, const SidePath& path) const;

  CheckedProblem problem;
  std::optional<Goal> goal;
  SideLists lists;
  /// Empty but for a hunt in the automatic order.
  std::optional<HuntLookAhead> look_ahead;
  /// Each row is the sides of pieces that the rim allows on one side of one kind of square. Row 0 is empty.
  std::vector<SideSet> suits;
  /// The colour in each slot at the start. A slot for a join with a hint never changes.
  std::vector<ColourIndex> first_slots;
  std::vector<GuidedOrder> orders;
  MeritTable merit;
  std::vector<LevelLimits> limits;
  /// By colour, 1 if the quota counts it.
  std::vector<std::uint8_t> is_chosen;
  /// The level at which the tree without faults is widest. Before it, matching moves alone fill a beam, so
  /// faults are not allowed.
  int widest_level = 0;
  /// The joins or the pieces, as the goal counts, of a board with no fault on the open squares.
  int faultless = 0;
  /// True for the plan of a proof, whose pass of `guided::proof_width` holds every node that keeps the
  /// limits.
  bool is_proof = false;

 private:
  std::vector<GuidedOrder> lay_out(const std::vector<FillOrder>& fill_orders);
  void lay_out_look_ahead(GuidedOrder& squares, const Tree& tree);
  std::uint16_t suits_row(const SideSet& sides);

  bool counts_from_left_ = false;
};

}  // namespace edgematch::detail
