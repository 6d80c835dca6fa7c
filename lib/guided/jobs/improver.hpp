#pragma once

// Improves a board by refilling its parts, and proves where it can that a part has no better filling.
#include "guided/jobs/board_keeper.hpp"

namespace edgematch::detail {

/// Runs a `maximize` that has a region or a board to start from. Returns true if the best board is proved
/// optimal.
bool improve(DevicePool& pool, const GuidedPlan& whole, const MaximizeOptions& options, BoardKeeper& keeper);

/// True if these passes for `Goal::rows` show that no board has more pieces.
bool proves_rows(const GuidedPlan& plan, const Result& passes, const BoardKeeper& keeper);

}  // namespace edgematch::detail
