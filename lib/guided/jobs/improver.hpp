#pragma once

// Improves a board by refilling its parts, and proves where it can that a part has no better filling.
#include "guided/jobs/board_keeper.hpp"

namespace edgematch::detail {

/// Runs a `maximize` that has a region or a board to start from. Returns true if the best board is proved
/// optimal.
bool improve(DevicePool& pool, const GuidedPlan& whole, const MaximizeOptions& options, BoardKeeper& keeper);

/// True if these passes cut nothing, and so show that no board is better than the keeper's.
bool proves_best(const GuidedPlan& plan, const Result& passes, const BoardKeeper& keeper);

}  // namespace edgematch::detail
