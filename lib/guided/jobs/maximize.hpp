#pragma once

#include "dispatch/device_pool.hpp"
#include "edgematch/maximize.hpp"

namespace edgematch::detail {

MaximizeResult run_maximize(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options);
Strategy derive_strategy(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options);

}  // namespace edgematch::detail
