#pragma once

#include "dispatch/device_check.hpp"
#include "edgematch/generate.hpp"

namespace edgematch::detail {

/// Every exact kernel on both puzzles, and with a look-ahead on the small one.
std::vector<CheckJob> exact_checks(const Generated& small, const Generated& big);

}  // namespace edgematch::detail
