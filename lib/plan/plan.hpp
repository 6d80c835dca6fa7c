#pragma once

// A plan is a problem made ready to search: its tree, what a leaf counts for, the tree's estimated size, and
// the depth of its work units. It depends on no device and no clock, so every machine makes the same one.
#include "edgematch/estimate.hpp"
#include "plan/sampling.hpp"
#include "plan/symmetries.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

struct Plan {
  /// Without a split depth, takes the least that gives enough units.
  Plan(CheckedProblem checked, TreeSpec chosen, std::optional<int> depth_of_units);

  CheckedProblem problem;
  TreeSpec spec;
  Tree tree;
  Symmetries symmetries;
  TreeProfile profile;
  int split_depth = 0;
};

/// A tree that is only to be sized, or searched for its first boards, is not worth the longest round of
/// sampling.
enum class Planning { thorough, brief };

/// Names the first option that is not left to the planner. Null if there is none.
const char* tree_setting(const PlanOptions& options);

/// Whether the tree uses twins in one order only, and a symmetric piece in its different turns only.
bool should_merge_alike(const CheckedProblem& problem, const PlanOptions& options);

/// Chooses the order, the pinned corner, the pruning and whether to merge alike pieces.
TreeSpec choose_tree(const CheckedProblem& problem, const PlanOptions& options,
                     Planning planning = Planning::thorough);

Plan make_plan(CheckedProblem problem, const PlanOptions& options);
/// For a public call, whose problem is not yet checked.
inline Plan make_plan(const Problem& problem, const PlanOptions& options) {
  return make_plan(CheckedProblem(problem), options);
}

/// The nodes that a backtracker is expected to take to its first solution, if the puzzle has one.
double nodes_to_a_solution(const Plan& plan);

/// The least depth with about this many nodes, or else the widest one.
int depth_with(const TreeProfile& profile, double nodes);

/// True if each searched square meets, at most, the square before it and one earlier square, and no square is
/// that earlier one for two others. Line-by-line orders are like this, and the fastest kernel needs it.
bool is_scan_line(const Tree& tree);

}  // namespace edgematch::detail
