#pragma once

#include "edgematch/solver.hpp"
#include "solver/crew.hpp"

namespace edgematch::detail {

/// Counts, and lists if there is a callback.
Result run_search(Workshop& workshop, const Problem& problem, const SearchOptions& options,
                  const BoardCallback& on_board);

Result run_completion(Workshop& workshop, const Problem& problem, const BoardSource& source,
                      const CompletionCallback& on_completion, const CompletionOptions& options);

}  // namespace edgematch::detail
