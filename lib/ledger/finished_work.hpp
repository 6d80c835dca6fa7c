#pragma once

#include <map>
#include <set>

#include "ledger/records.hpp"

namespace edgematch::detail {

/// The slices that one ledger has finished, and whether it holds every leaf of each.
///
/// A slice's leaves must add up to its solutions. They do not in the ledger of a count, or in that of a
/// release that recorded only the boards that it showed. Memory grows with the slices, not with their boards.
class FinishedWork {
 public:
  struct Part {
    /// As in Slice.
    Range range;
    Totals totals;
    /// The solutions that its recorded leaves stand for.
    Count listed{};

    [[nodiscard]] bool has_every_leaf() const { return listed == totals.solutions; }
  };

  explicit FinishedWork(const Symmetries& symmetries) : symmetries_(symmetries) {}

  // Records may come in any order.
  void add(Slice slice);
  void add(FoundBoard board);

  /// The parts of each unit, in order.
  [[nodiscard]] const std::map<std::uint64_t, std::vector<Part>>& units() const { return units_; }
  /// True if the board lies in a finished part that has every leaf.
  [[nodiscard]] bool lists_all_around(const FoundBoard& board) const;

 private:
  const Symmetries& symmetries_;
  std::map<std::uint64_t, std::vector<Part>> units_;
  /// The units and leaves of boards that lie in no part so far.
  std::set<std::pair<std::uint64_t, Path>> unclaimed_;
};

}  // namespace edgematch::detail
