#include "ledger/tally_merger.hpp"

namespace edgematch::detail {

bool TallyMerger::overlaps(const Slice& slice) const {
  const auto [first, end] = parts_by_unit_.equal_range(slice.unit);
  return std::any_of(first, end, [&](const auto& taken) {
    return taken.second.begin < slice.part.end && slice.part.begin < taken.second.end;
  });
}

void TallyMerger::offer(const WorkRecord& work) {
  if (!work.tally || std::ranges::any_of(work.slices, [&](const Slice& slice) { return overlaps(slice); }))
    return;
  tally_.add(*work.tally);
  for (const Slice& slice : work.slices) {
    totals_ += slice.totals;
    parts_by_unit_.emplace(slice.unit, slice.part);
  }
}

}  // namespace edgematch::detail
