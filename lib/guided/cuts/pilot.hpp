#pragma once

// The host's searches: the pilot that finds a pass's cuts, and the narrow beam that gives a first board.
#include "guided/kernel/pass_walker.hpp"

namespace edgematch::detail {

struct PilotHooks {
  /// Walks the real tree for samples. Without it, the whole pass is forecast from its root.
  PassWalker* walker = nullptr;
  /// When this returns true, the pilot throws Interrupted.
  std::function<bool()> should_stop{};
  /// If true, samples may cost a small share of the pass's nodes, and not a fixed number. That gives other
  /// cuts.
  bool is_brief = false;
};

/// Finds a pass's cuts. They are the same with every device, and on every machine.
Pass pilot_pass(const GuidedPlan& plan, Seed seed, Width width, const PilotHooks& hooks);

/// The nodes of a pass in which every level is full.
double room_of_pass(const GuidedPlan& plan, Width width);

struct PassForecast {
  double nodes = 0;
  /// The share of all solutions that the pass holds.
  double share_kept = 0;
};

/// Forecasts a hunt's pass, from a smaller sample than its pilot has. `true_merit` estimates the solutions
/// below a node.
PassForecast forecast_pass(const GuidedPlan& plan, const MeritTable& true_merit, Width width);

/// The nodes of a proof's pass, from a small sample. It stops early once they are more than `enough`.
double forecast_proof(const GuidedPlan& plan, double enough);

/// The best node that a narrow beam reaches from `start`. Where the goal allows faults, the beam fills every
/// level, and drops the strategy's limits once they leave no move.
PartialBoard finish_on_host(const GuidedPlan& plan, PartialBoard start,
                            Width width = guided::first_board_width);

}  // namespace edgematch::detail
