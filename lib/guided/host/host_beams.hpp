#pragma once

// The host's own beams: a narrow one that gives a first board, and samples that forecast wide ones.
#include "guided/host/partial_board.hpp"

namespace edgematch::detail {

/// The best node that a beam of this width reaches from `start`. Where the goal allows faults, the beam fills
/// every level that rules leave a piece for, and drops the strategy's limits once they leave no move.
PartialBoard finish_on_host(const GuidedPlan& plan, PartialBoard start, Width width);

/// The nodes at each level of the tree that nothing cuts, from a sample of this size. The levels of the
/// starts count as one node each. The list ends where the sample dies out, or once `is_enough` says so of a
/// level and its nodes.
std::vector<double> tree_widths(const PassShape& shape, bool allows_all_faults, std::size_t sample,
                                const std::function<bool(int, double)>& is_enough);

struct PassForecast {
  double nodes = 0;
  /// The share of all solutions that the pass holds.
  double share_kept = 0;
};

/// Forecasts a hunt's pass, from a sample of up to so many members. `true_merit` estimates the solutions
/// below a node.
PassForecast forecast_pass(const GuidedPlan& plan, const MeritTable& true_merit, Width width,
                           std::size_t members);

}  // namespace edgematch::detail
