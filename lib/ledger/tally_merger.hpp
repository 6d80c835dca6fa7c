#pragma once

#include "ledger/records.hpp"

namespace edgematch::detail {

/// Adds up the tallies of records, leaving out those whose work it has already. A record has one tally for
/// all its slices, so it is taken whole or not at all.
class TallyMerger {
 public:
  void offer(const WorkRecord& work);

  /// Of the records that were taken.
  [[nodiscard]] const MoveTally& tally() const { return tally_; }
  [[nodiscard]] const Totals& totals() const { return totals_; }

 private:
  [[nodiscard]] bool overlaps(const Slice& slice) const;

  MoveTally tally_;
  Totals totals_;
  std::multimap<std::uint64_t, Range> parts_by_unit_;
};

}  // namespace edgematch::detail
