#pragma once

#include "ledger/finished_work.hpp"
#include "solver/board_gate.hpp"
#include "solver/work_queue.hpp"

namespace edgematch::detail {

/// The plan for a search. With a ledger, what the options leave to the planner is taken from the ledger
/// instead, so that it resumes even if the planner has changed. Throws InputError if the ledger is of another
/// search.
Plan plan_with_ledger(const Problem& problem, const SearchOptions& options, bool lists_boards,
                      Journal* journal);

/// The work that a ledger holds for the selected units.
struct History {
  FinishedWork finished;
  Tally tally{};
  /// Empty if it is not known, because records mix selected units with others.
  std::optional<std::vector<Count>> by_depth = std::vector<Count>{};
};

History read_history(Journal& journal, const Plan& plan, const UnitSelection& selection);

/// The ranges of the parts that pass the test.
UnitParts parts_where(const FinishedWork& finished,
                      const std::function<bool(const FinishedWork::Part&)>& test);

/// Shows the ledger's boards of the selected units.
Next replay_boards(Journal& journal, const Plan& plan, const UnitSelection& selection,
                   const FinishedWork& finished, BoardGate& gate);

}  // namespace edgematch::detail
