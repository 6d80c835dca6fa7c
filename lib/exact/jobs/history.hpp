#pragma once

// Resuming an exact search: what its ledger already holds.
#include "exact/jobs/board_lister.hpp"
#include "exact/jobs/work_queue.hpp"
#include "ledger/finished_work.hpp"

namespace edgematch::detail {

/// The work that a ledger holds for the selected units.
struct History {
  FinishedWork finished;
  Totals totals{};
  /// Nodes by depth and the tally are unknown, and empty, if records mix selected units with others.
  std::optional<std::vector<Count>> by_depth = std::vector<Count>{};
  std::optional<MoveTally> tally = MoveTally{};
};

History read_history(LedgerFile& ledger, const Plan& plan, const UnitSelection& selection);

/// The ranges of the parts that pass the test.
UnitParts parts_where(const FinishedWork& finished,
                      const std::function<bool(const FinishedWork::Part&)>& test);

/// Shows the ledger's boards of the selected units.
Next replay_boards(LedgerFile& ledger, const Plan& plan, const UnitSelection& selection,
                   const FinishedWork& finished, BoardLister& lister);

}  // namespace edgematch::detail
