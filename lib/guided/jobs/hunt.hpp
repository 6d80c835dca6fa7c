#pragma once

#include "dispatch/device_pool.hpp"
#include "edgematch/solver.hpp"
#include "model/checked_problem.hpp"

namespace edgematch::detail {

/// One guided `solve`.
Result run_hunt(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                const BoardCallback& on_board);

}  // namespace edgematch::detail
