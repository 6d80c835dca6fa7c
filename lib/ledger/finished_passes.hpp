#pragma once

#include <set>

#include "ledger/score_records.hpp"
#include "ledger/unit_set.hpp"

namespace edgematch::detail {

/// The finished units of each pass of a guided search.
class FinishedPasses {
 public:
  /// Returns false if some of the units were finished already.
  bool add(const UnitsRecord& record);

  [[nodiscard]] std::vector<UnitRange> gaps_in(const PassId& pass, UnitRange units) const;
  /// From 0 to 1.
  [[nodiscard]] double share_done(const PassId& pass, UnitRange units = {0, pass_units}) const;
  /// True if the pass has records, and none of them left a node out.
  [[nodiscard]] bool cuts_nothing(const PassId& pass) const {
    return units_.contains(pass) && !cut_.contains(pass);
  }
  /// The order that has had the most of the pass's units. Empty for a pass with no record.
  [[nodiscard]] std::optional<std::size_t> main_order(const PassId& pass) const;
  /// True if every unit is finished of some pass that leaves no node out.
  [[nodiscard]] bool is_exhaustive() const;
  /// Of the widest passes, the one that is furthest on. Its width is 0 if there is none. With
  /// `like`, only passes of that plan and seed count.
  [[nodiscard]] PassId widest(const std::optional<PassId>& like = {}) const;

 private:
  std::map<PassId, UnitSet> units_;
  std::map<PassId, std::map<std::size_t, std::uint64_t>> units_by_order_;
  std::set<PassId> cut_;
};

}  // namespace edgematch::detail
