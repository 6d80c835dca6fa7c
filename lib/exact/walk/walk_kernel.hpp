#pragma once

#include "exact/bucket_tables.hpp"

namespace edgematch::detail {

/// The sizes that the walk kernel is compiled for.
struct WalkRoom {
  std::size_t levels = 0;
  std::size_t heads = 0;
  std::size_t entries = 0;
  bool may_copy_tables = true;
};

/// The walk kernel for any tables that fit `room`. `notes` follow the sizes in its last argument.
std::optional<Layout> fit_walk(const BucketTables& tables, const WalkRoom& room, const LayoutLimits& limits,
                               const std::vector<std::uint32_t>& notes = {});

}  // namespace edgematch::detail
