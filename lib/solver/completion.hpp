#pragma once

#include "edgematch/solver.hpp"
#include "solver/device_pool.hpp"

namespace edgematch::detail {

Result run_completion(DevicePool& pool, const Problem& problem, const BoardSource& source,
                      const CompletionCallback& on_completion, const CompletionOptions& options);

}  // namespace edgematch::detail
