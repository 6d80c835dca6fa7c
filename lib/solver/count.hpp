#pragma once

#include "edgematch/solver.hpp"
#include "ledger/records.hpp"
#include "solver/device_pool.hpp"

namespace edgematch::detail {

/// Lets a search of all units resume with no ledger of its own. `maximize` keeps the checkpoint in its
/// ledger.
struct Resumption {
  /// Ignored if it is of another plan.
  Checkpoint from{};
  std::function<void(const Checkpoint&)> on_advance{};
};

/// Counts, and lists if there is a callback. The counts leave out what a Resumption skips.
Result run_count(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                 const BoardCallback& on_board, const Resumption& resumption = {});

}  // namespace edgematch::detail
