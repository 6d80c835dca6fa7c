#pragma once

#include "dispatch/device_pool.hpp"
#include "model/checked_problem.hpp"

namespace edgematch::detail {

/// `exact` or `guided`. Throws InputError if the options ask for one and have settings of the other.
Search choose_search(const DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options);

}  // namespace edgematch::detail
