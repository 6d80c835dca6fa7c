#pragma once

#include "ledger/records.hpp"

namespace edgematch::detail {

/// Chooses records of an exact search that share no work. A record has one tally and one list of nodes by
/// depth for all its slices, so for those it is taken whole or not at all.
class DisjointRecords {
 public:
  /// False if it overlaps a record that was taken.
  bool take(const WorkRecord& work);

  /// Of the records that were taken.
  [[nodiscard]] const Totals& totals() const { return totals_; }

 private:
  [[nodiscard]] bool overlaps(const Slice& slice) const;

  Totals totals_;
  std::multimap<std::uint64_t, Range> parts_by_unit_;
};

}  // namespace edgematch::detail
