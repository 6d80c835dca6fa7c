#pragma once

#include "edgematch/ledger.hpp"

namespace edgematch::detail {

/// As `merge_ledgers`, for the ledgers of a guided `solve`.
Merged merge_hunt_ledgers(const std::vector<std::filesystem::path>& files, const MergeOptions& options);

/// As `unfinished_shards`, for the ledgers of either guided search.
std::vector<Shard> unfinished_guided_shards(const std::vector<std::filesystem::path>& files,
                                            std::uint32_t count);

}  // namespace edgematch::detail
