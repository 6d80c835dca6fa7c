#pragma once

#include "edgematch/maximize.hpp"
#include "solver/device_pool.hpp"

namespace edgematch::detail {

MaximizeResult run_maximize(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options);
Strategy derive_strategy(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options);

}  // namespace edgematch::detail
