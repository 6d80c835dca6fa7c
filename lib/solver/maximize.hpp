#pragma once

#include "edgematch/maximize.hpp"
#include "solver/crew.hpp"

namespace edgematch::detail {

MaximizeResult run_maximize(Workshop& workshop, const Puzzle& puzzle, const MaximizeOptions& options);
Strategy derive_strategy(Workshop& workshop, const Puzzle& puzzle, const MaximizeOptions& options);

}  // namespace edgematch::detail
