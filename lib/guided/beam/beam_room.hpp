#pragma once

// How much of a device's memory a beam takes. A wide beam does not fit at once, so it goes down the tree in
// descents, each with a range of units that starts in one batch.
#include "guided/beam/beam.hpp"

namespace edgematch::detail {

/// Reserves as much room as the beam can use and the walker has. A narrow beam gets the same on every device
/// that has the memory, since its boards depend on it.
BeamRoom reserve_room(StageWalker& walker, const Beam& beam);

/// The most leaves that a stage may make from these members. The links that are left must last to the end.
std::uint32_t leaf_room(const BeamRoom& room, const Beam& beam, const Members& members);

std::uint64_t units_per_descent(const BeamRoom& room, const Beam& beam);

}  // namespace edgematch::detail
