#pragma once

// A recipe is all that was tuned about a guided search's passes. Each job has a preset, and users may change
// any part of it. docs/best-score.md lists the parts by the names that users type.
#include "edgematch/maximize.hpp"
#include "model/checked_problem.hpp"

namespace edgematch::detail {

struct FullRecipe {
  // Merit: the logarithm of an estimated number of ways to finish a partial board, in nats.

  /// In counting the ways to finish, each unmatched side multiplies a way by this. Near 0, every side must be
  /// matched. The frame has few colours, so a mismatch gains less there.
  double inner_looseness = 0;
  double frame_looseness = 0;
  /// From 0, where each open join just uses up a free side, to 1, where the ways to close it count in full. A
  /// beam can choose how to close its joins, but is stuck with its pieces, so joins matter less.
  double open_join_share = 0;
  /// Near the end there is little choice left in how to close them. So the share rises by this much up to the
  /// last level, starting at the share `rise_from` of the way to the widest level of the tree without faults.
  double open_join_rise = 0;
  double rise_from = 1;
  /// Favours boards whose free sides are of few colours, by the sum of the squares of their numbers.
  double convexity = 0;
  /// What an open join takes from a merit, as a share of the logarithm of the colours that it could have.
  /// Only a hole leaves fewer joins open, and this is what its neighbours gain by being free.
  double open_join_cost = 0;
  /// What a mismatch or a hole takes from a merit. A beam then accepts one only when few moves match.
  double fault_cost = 0;
  /// Faults are allowed from this share of the way to the widest level of the tree without faults.
  double faults_from = 1;
  /// On this last share of the levels, a move may mismatch both the sides by which it is looked up.
  double double_faults = 0;
  /// A fault costs so much more until its stage ends. A move with one takes several times as long to find, so
  /// it should be that much more promising.
  double fault_margin = 0;

  // Widths. An early node near the cut seldom has descendants above the later cuts, so a pass widens on its
  // way down. Where only the best boards matter, it narrows again at the end.

  /// The share of its width that a pass starts with, and the power of the depth with which that grows.
  double first_share = 1;
  double widening_power = 0;
  /// Where the pass has its whole width: 0 is the tree's widest level, and 1 the last level.
  double widening_peak = 0;
  /// Over this share of the levels, the pass narrows to `last_share` of its width.
  double taper = 0;
  double last_share = 1;

  /// The most levels between two exact merits: before faults are allowed, and from there on.
  double stage_levels = 1;
  double late_stage_levels = 1;
  /// So many nats of noise shuffle the first levels, so that passes of different seeds share few boards. It
  /// ends once the tree has grown by this share of the way from the pass's width to its own, in logarithms.
  double shuffle = 0;
  double shuffle_until = 0.1;
  /// A narrow pass is shuffled at least this far. Without noise, all its nodes may hold the same pieces in
  /// different orders, and so meet the same dead end.
  double narrow_shuffle_until = 0;

  // A hunt's wide passes, which go depth first with a simpler merit.

  /// 0 leaves them to the general kernel.
  double depth_first = 0;
  /// 0 searches without a look-ahead.
  double look_ahead = 0;
  /// What the frame's colours count for in that merit, as a multiple of what theory says.
  double frame_weight = 0;

  // Series.

  /// Each pass of a series is at least this many times as wide as the last.
  double growth = 2;
  /// The share of a wide pass in which its orders race.
  double race_share = 0;
};

/// The recipe with a merit that counts open joins in full, and has none of the terms that are tuned for a
/// beam.
FullRecipe with_true_merit(FullRecipe recipe);

/// The preset for a goal, or else for a hunt, with the user's changes. Throws InputError for a name that no
/// part has, or a value out of its range.
FullRecipe recipe_for(const CheckedProblem& problem, std::optional<Goal> goal, const Recipe& changes,
                      const Guidance& guidance = {});

/// Every part's value, for a fingerprint.
std::vector<double> values_of(const FullRecipe& recipe);

}  // namespace edgematch::detail
