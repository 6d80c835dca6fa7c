#pragma once

// Takes one range of a beam's units from the root to the last level, a batch at a time.
#include "guided/beam/beam_room.hpp"
#include "guided/pass.hpp"

namespace edgematch::detail {

/// Which nodes a descent hands back. Of each batch that ends, it gives only the deepest nodes, and of those
/// only the ones with the fewest faults.
struct ReportLimits {
  int least_depth = 0;
  int most_faults = 0;
  /// If false, a few hundred stand for any more that are as good.
  bool takes_all = true;
  /// Nodes with at most so many faults are all handed back, even if others are better.
  int kept_faults = -1;
};

struct DescentOutcome {
  /// False if it was stopped.
  bool finished = true;
  /// True if it left out some node that the goal allows.
  bool was_cut = false;
  PassCounts counts;

  /// Adds a later descent.
  DescentOutcome& operator+=(const DescentOutcome& more) {
    finished = finished && more.finished;
    was_cut = was_cut || more.was_cut;
    counts += more.counts;
    return *this;
  }
};

struct DescentHooks {
  std::function<ReportLimits()> report_limits;
  std::function<void(std::vector<PartialBoard>&)> on_boards;
  /// Called after each stage, with the counts so far, which it may take away. Returns false to stop.
  std::function<bool(DescentOutcome&)> goes_on;
};

/// Throws DeviceError if the walker's answers do not add up. The last two hooks may be empty.
DescentOutcome descend(StageWalker& walker, Beam& beam, const BeamRoom& room, UnitRange units,
                       const DescentHooks& hooks);

/// The same in as many descents as the units need.
DescentOutcome descend_in_parts(StageWalker& walker, Beam& beam, UnitRange units, const DescentHooks& hooks);

/// The counts of these units of a new pass.
PassCounts count_pass(StageWalker& walker, const PassShape& shape, Width width,
                      UnitRange units = {0, pass_units},
                      const std::function<bool(const DescentOutcome&)>& goes_on = {});

}  // namespace edgematch::detail
