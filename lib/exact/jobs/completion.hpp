#pragma once

#include "dispatch/device_pool.hpp"
#include "edgematch/solver.hpp"

namespace edgematch::detail {

Result run_completion(DevicePool& pool, const Problem& problem, const BoardSource& source,
                      const CompletionCallback& on_completion, const CompletionOptions& options);

}  // namespace edgematch::detail
