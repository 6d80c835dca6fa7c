#pragma once

// All that Solver asks of the exact search. Each job has a source file of its name.
#include "dispatch/device_check.hpp"
#include "edgematch/solver.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {

/// Counts, and lists if there is a callback.
Result run_count(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                 const BatchCallback& on_boards);

/// Lists all of a plan's tree, with no ledger, but for the solutions that were `shown` already.
Result run_rest_of_list(DevicePool& pool, const Plan& plan, const SearchOptions& options,
                        const BatchCallback& on_boards, std::span<const Board> shown);

/// A node, with what a count found below it.
struct CountedNode {
  Path path;
  std::uint64_t nodes = 0;
  Count solutions{};
};

/// Counts all of a plan's tree, with no ledger. Adds to `subtrees` some nodes that between them have every
/// solution once.
Result run_count_by_subtree(DevicePool& pool, const Plan& plan, const SearchOptions& options,
                            std::vector<CountedNode>& subtrees);

Result run_sample(DevicePool& pool, const CheckedProblem& problem, SampleSize size,
                  const SearchOptions& options, const BoardCallback& on_board);

Result run_completion(DevicePool& pool, const Problem& problem, const BoardSource& source,
                      const CompletionCallback& on_completion, const CompletionOptions& options);

/// Every exact kernel on both puzzles, and with a look-ahead on the small one.
std::vector<CheckJob> exact_checks(const Generated& small, const Generated& big);

}  // namespace edgematch::detail
