#pragma once

#include "dispatch/device_check.hpp"

namespace edgematch::detail {

/// Hunts on the small puzzle, with and without a look-ahead, and a best-score search on the big one.
std::vector<CheckJob> guided_checks(const Puzzle& small, const Puzzle& big);

}  // namespace edgematch::detail
