#pragma once

// How a pass's nodes belong to its units. A unit's number is a row of digits, and at each of a few early
// depths a hash of the node gives the next digit. So a search of a range of units soon drops the rest of the
// tree, and two ranges share only the few nodes near the root. A node whose digits so far are those of the
// range's first or last unit is at its low or high edge. A node is counted by the first unit that it could
// still belong to.
#include <span>

#include "guided/kernel_interface.hpp"
#include "ledger/unit_ranges.hpp"

namespace edgematch::detail {

struct UnitSplit {
  int depth = 0;
  int bits = 0;
};

/// Gives a digit whenever the tree has grown enough that each row of digits still has many nodes, and all the
/// rest at the last of these levels. `widths` has the nodes of each level.
std::vector<UnitSplit> splits_for(std::span<const double> widths);

class UnitFilter {
 public:
  /// With `keeps_foreign`, the nodes of other units stay in the beam, and are only not counted.
  UnitFilter(std::span<const UnitSplit> splits, UnitRange units, bool keeps_foreign)
      : splits_(splits), units_(units), keeps_foreign_(keeps_foreign) {}

  [[nodiscard]] uint root_flags() const {
    return AT_LOW_EDGE | AT_HIGH_EDGE | (units_.first > 0 ? FOREIGN : 0);
  }
  /// For a stage between these depths. It must not cross two splits.
  [[nodiscard]] Dealing dealing(int from, int to) const;
  /// The share of the pass's nodes at this depth that are kept.
  [[nodiscard]] double share_at(int depth) const;

 private:
  std::span<const UnitSplit> splits_;
  UnitRange units_;
  bool keeps_foreign_;
};

}  // namespace edgematch::detail
