#pragma once

#include "exact/layout.hpp"

namespace edgematch::detail {

/// The mask kernel's layout for a tree with a look-ahead.
std::optional<Layout> pruned_mask_layout(const LayoutRequest& request);

}  // namespace edgematch::detail
