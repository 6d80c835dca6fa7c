#pragma once

#include "dispatch/device_pool.hpp"
#include "edgematch/solver.hpp"
#include "ledger/records.hpp"

namespace edgematch::detail {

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

/// Counts, and lists if there is a callback.
Result run_count(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                 const BatchCallback& on_boards);

}  // namespace edgematch::detail
