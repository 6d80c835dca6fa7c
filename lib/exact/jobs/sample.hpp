#pragma once

#include "dispatch/device_pool.hpp"
#include "edgematch/solver.hpp"
#include "model/checked_problem.hpp"

namespace edgematch::detail {

Result run_sample(DevicePool& pool, const CheckedProblem& problem, SampleSize size,
                  const SearchOptions& options, const BoardCallback& on_board);

}  // namespace edgematch::detail
