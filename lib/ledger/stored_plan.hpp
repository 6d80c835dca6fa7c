#pragma once

// Unit numbers mean something only in one plan, and a later release may plan differently. So a ledger holds
// its plan, and a search can take it from there.
#include "ledger/records.hpp"

namespace edgematch::detail {

/// The plan of `options.from_ledger`, or else the planner's. Throws InputError if that ledger is of another
/// problem, or its plan is not what the other options ask for.
Plan plan_for(const CheckedProblem& problem, const PlanOptions& options);

/// The plan for a search that keeps this ledger. A new ledger is given the plan. Otherwise the ledger decides
/// what the options leave to the planner. Throws InputError if the ledger is of another search.
Plan plan_with_ledger(const CheckedProblem& problem, const SearchOptions& options, bool lists_boards,
                      LedgerFile& ledger);

}  // namespace edgematch::detail
