#pragma once

// The tree of a hunt's wide passes. It is a tree of the exact search, with a merit by which the kernels cut
// it.
#include "guided/host/partial_board.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {

/// The tree for one of a hunt's orders. If the recipe allows and the fast kernels can, its lines run back
/// and forth, with a look-ahead.
TreeSpec cut_tree_spec(const GuidedPlan& plan, const GuidedOrder& order);

class CutTree {
 public:
  /// The plan must have side weights.
  CutTree(const GuidedPlan& plan, const GuidedOrder& order);

  [[nodiscard]] const Plan& exact() const { return exact_; }
  [[nodiscard]] const Tree& tree() const { return exact_.tree; }
  /// An estimate for each level, if nothing is cut.
  [[nodiscard]] std::span<const double> level_nodes() const {
    return std::span(exact_.profile.width).subspan(1);
  }
  /// Of a node of a pass, whose order may differ from the tree's.
  [[nodiscard]] std::uint32_t merit_of(const PassShape& shape, const GroupPath& path) const;
  /// A leaf as a node of a pass. Throws DeviceError if it is no solution.
  [[nodiscard]] PartialBoard checked_leaf(const PassShape& shape, std::span<const Move> path) const;

 private:
  Plan exact_;
  /// By the exact search's move, the one that shows the same colours.
  std::vector<GroupMove> group_moves_;
  /// By square.
  std::vector<int> levels_;
};

}  // namespace edgematch::detail
