#pragma once

#include "exact/layout.hpp"

namespace edgematch::detail {

/// The batch kernel's layout for a tree with a look-ahead.
std::optional<Layout> pruned_batch_layout(const LayoutRequest& request);

}  // namespace edgematch::detail
