#pragma once

#include "edgematch/maximize.hpp"
#include "guided/constants.hpp"
#include "guided/fit_rates.hpp"

namespace edgematch::detail {

/// What the user asks of a best-score search, beside its strategy.
struct ScoreTarget {
  /// The mismatches of a board that meets the target.
  std::optional<int> target_breaks;
  /// A lane's steps that the devices will make in all, roughly.
  double steps = 0;

  /// The mismatches to allow between the scope's start and the end: what the target leaves after the opening
  /// has `used` some, or else what `steps` should reach.
  [[nodiscard]] int breaks(const FitRates& rates, const RoundScope& scope, int used = 0) const;
};

/// Limits on a tree, by depth in the whole ScoreTree.
struct DepthLimits {
  Schedule breaks;
  /// The least weight that a partial board of each depth must have to be searched on.
  std::vector<int> quota;
};

/// A strategy that suits its puzzle, with the parts derived that stay the same throughout a search.
struct ScorePlan {
  /// Throws InputError if the strategy does not suit the puzzle.
  ScorePlan(const CheckedProblem& problem, const Strategy& wanted, const ScoreTarget& wanted_score);

  /// `schedule` and `quota_slack` apply only to parts that the user left open.
  [[nodiscard]] Strategy completed(const Schedule& schedule, int quota_slack) const;
  [[nodiscard]] DepthLimits depth_limits(const Strategy& whole) const;
  /// Where rounds begin, until a device has shown that it needs a bigger tree.
  [[nodiscard]] int first_opening() const;
  [[nodiscard]] Strategy first_strategy(const ScoreTarget& wanted_score) const;

  /// Everything is filled in but `breaks`, which may be left to follow the scores and the fit rates.
  Strategy strategy;
  bool quota_is_derived;
  ScoreTree score_tree;
  FitRates rates;
};

/// The scope of a round that starts at this depth.
RoundScope scope_at(int start);

}  // namespace edgematch::detail
