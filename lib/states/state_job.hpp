#pragma once

// All that Solver asks of a count by merging states.
#include "dispatch/device_pool.hpp"
#include "edgematch/solver.hpp"
#include "model/checked_problem.hpp"

namespace edgematch::detail {

struct SampleRequested {
  SampleSize size{};
  BoardCallback on_board{};
};

/// Counts, and then draws the sample if there is one. It is empty if a backtracker should do the job: because
/// the planner says so, or because the states outgrew their forecast. That time is taken from the limit in
/// `options`. With `Merging::states`, a lack of memory is an InputError.
std::optional<Result> run_by_states(DevicePool& pool, const CheckedProblem& problem, SearchOptions& options,
                                    const std::optional<SampleRequested>& sample = {});

}  // namespace edgematch::detail
