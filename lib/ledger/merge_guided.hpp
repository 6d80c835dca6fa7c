#pragma once

#include "edgematch/ledger.hpp"

namespace edgematch::detail {

/// As `merge_ledgers`, for the ledgers of a guided `solve`.
Merged merge_hunt_ledgers(const std::vector<std::filesystem::path>& files, const MergeOptions& options);

}  // namespace edgematch::detail
