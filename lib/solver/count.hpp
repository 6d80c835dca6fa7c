#pragma once

#include "edgematch/solver.hpp"
#include "ledger/records.hpp"
#include "solver/dispatcher.hpp"

namespace edgematch::detail {

/// For a search of all units that has no ledger of its own, and is resumed from another's.
struct Resumption {
  /// Ignored if it is of another plan.
  Checkpoint from{};
  std::function<void(const Checkpoint&)> on_advance{};
};

/// Counts, and lists if there is a callback. The counts leave out what a Resumption skips.
Result run_search(DevicePool& pool, const Problem& problem, const SearchOptions& options,
                  const BoardCallback& on_board, const Resumption& resumption = {});

Result run_completion(DevicePool& pool, const Problem& problem, const BoardSource& source,
                      const CompletionCallback& on_completion, const CompletionOptions& options);

}  // namespace edgematch::detail
