#pragma once

#include "edgematch/solver.hpp"
#include "ledger/records.hpp"
#include "solver/device_pool.hpp"

namespace edgematch::detail {

/// Counts, and lists if there is a callback.
Result run_count(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                 const BoardCallback& on_board);

}  // namespace edgematch::detail
