#pragma once

// Tells the kernels of kernels/guided what one walk of a stage is.
#include "guided/beam/stage_walker.hpp"

namespace edgematch::detail {

// These two fill in all that does not depend on the buffers. `row` is as in GuidedLayout.

/// Describes the members that the levels of an order from `first_level` up to `depth` make.
void describe_members(const PassShape& shape, int first_level, int depth, std::size_t row, GuidedParams& all);
void describe_walk(const Members& members, const WalkRequest& request, std::size_t row, GuidedParams& all);

}  // namespace edgematch::detail
