#pragma once

#include "edgematch/solver.hpp"
#include "model/checked_problem.hpp"
#include "solver/device_pool.hpp"

namespace edgematch::detail {

/// `exact` or `guided`. Throws InputError if the options ask for one and have settings of the other.
Search choose_search(const DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options);

/// One guided `solve`.
Result run_hunt(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                const BoardCallback& on_board);

}  // namespace edgematch::detail
