#pragma once

#include "edgematch/solver.hpp"
#include "model/checked_problem.hpp"
#include "solver/device_pool.hpp"

namespace edgematch::detail {

Result run_sample(DevicePool& pool, const CheckedProblem& problem, SampleSize size,
                  const SearchOptions& options, const BoardCallback& on_board);

}  // namespace edgematch::detail
