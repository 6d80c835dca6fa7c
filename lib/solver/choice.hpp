#pragma once

// Which search does a job, and whether the options allow it.
#include "solver/attempts.hpp"

namespace edgematch::detail {

/// By its name, or by a setting that only it has.
bool asks_for_hunt(const SearchOptions& options);

/// Throws InputError if the options ask for one search and have settings of another.
void check_choice(const SearchOptions& options);

/// Whether a `solve` begins with attempts on the host.
bool allows_attempts(const DevicePool& pool, const SearchOptions& options);

/// Whether a count or a sample may merge states. Throws InputError if it must, but cannot.
bool allows_merging(const DevicePool& pool, const SearchOptions& options);

/// The search that a `solve` runs on the devices: `exact` or `guided`.
Search search_for(const DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options);

}  // namespace edgematch::detail
