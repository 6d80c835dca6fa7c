#pragma once

// The time to a score is forecast from the boards of a short search.
#include "puzzle_arguments.hpp"

namespace cli {

inline constexpr edgematch::Seconds target_trial_time{10};

/// Searches as `maximize` would with these options, for this long or until it meets their target.
edgematch::MaximizeResult run_target_trial(const PuzzleArguments& options, edgematch::Solver solver,
                                           const edgematch::Puzzle& puzzle, edgematch::Seconds time);

}  // namespace cli
