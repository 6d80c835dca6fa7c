#include "plan/distinct_filter.hpp"

namespace edgematch::detail {

bool DistinctFilter::is_new(std::span<const Move> leaf) {
  constexpr std::size_t entry_overhead_bytes = 80;
  if (symmetries_.leaves_are_distinct()) return true;
  if (bytes_ >= most_bytes_)
    return symmetries_.is_representative(leaf) && !passed_.contains(symmetries_.solution_key(leaf));
  const auto [entry, is_first] = passed_.insert(symmetries_.solution_key(leaf));
  if (is_first) bytes_ += entry->size() + entry_overhead_bytes;
  return is_first;
}

}  // namespace edgematch::detail
