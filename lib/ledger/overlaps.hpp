#pragma once

// Adding up the records of one pass, when they overlap. A record has one count for a range of units, and
// cannot be cut. But counts add, so a record gives the difference between two running totals: that of the
// units before its end, and that of the units before its start. The count of any range whose two ends are
// linked by a chain of records follows, by adding those that the chain runs forwards through and subtracting
// the others.
#include <span>
#include <vector>

#include "ledger/unit_ranges.hpp"

namespace edgematch::detail {

struct CountedRange {
  UnitRange units{};
  std::uint64_t nodes = 0;
};

struct OverlapSum {
  /// For each record, how often to add its counts. It is negative for one to subtract.
  std::vector<int> times{};
  /// False if the sum leaves out some of the units that the records have.
  bool is_exact = true;
  /// Ranges for which the records give different counts. They are left out.
  std::vector<UnitRange> conflicts{};
};

/// The sum takes no unit twice, and as many nodes as the records allow.
OverlapSum sum_once(std::span<const CountedRange> records);

/// For records whose counts would differ in a second search of their units, and so cannot be subtracted. It
/// takes records that do not overlap, with as many units as those can have.
OverlapSum sum_disjoint(std::span<const CountedRange> records);

}  // namespace edgematch::detail
