#include "ledger/disjoint_records.hpp"

namespace edgematch::detail {

bool DisjointRecords::overlaps(const Slice& slice) const {
  const auto [first, end] = parts_by_unit_.equal_range(slice.unit);
  return std::any_of(first, end, [&](const auto& taken) {
    return taken.second.begin < slice.part.end && slice.part.begin < taken.second.end;
  });
}

bool DisjointRecords::take(const WorkRecord& work) {
  if (std::ranges::any_of(work.slices, [&](const Slice& slice) { return overlaps(slice); })) return false;
  for (const Slice& slice : work.slices) {
    totals_ += slice.totals;
    parts_by_unit_.emplace(slice.unit, slice.part);
  }
  return true;
}

}  // namespace edgematch::detail
