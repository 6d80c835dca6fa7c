#pragma once

// All that Solver asks of the guided search. Each job has a source file of its name.
#include "dispatch/device_check.hpp"
#include "edgematch/solver.hpp"
#include "model/checked_problem.hpp"

namespace edgematch::detail {

/// One guided `solve`. The solutions that were `shown` already are not handed over.
Result run_hunt(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                const BoardCallback& on_board, std::span<const Board> shown = {});

struct SolutionAttempt {
  std::optional<Board> solution{};
  Seconds seconds{};
};

/// Tries briefly for a solution. It is called if a whole board is searched, and no ledger has a board yet.
using TryForSolution = std::function<SolutionAttempt()>;

MaximizeResult run_maximize(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options,
                            const TryForSolution& try_for_solution = {});
Strategy derive_strategy(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options);

Result run_find_starts(DevicePool& pool, const Problem& problem, const StartOptions& options,
                       const BoardCallback& on_board);

/// A hunt on the small puzzle, and searches for joins and for pieces on the big one.
std::vector<CheckJob> guided_checks(const Generated& small, const Puzzle& big);

}  // namespace edgematch::detail
