#pragma once

#include <unordered_map>

#include "edgematch/units.hpp"
#include "plan/unit_index.hpp"

namespace edgematch::detail {

/// The units that a list and a shard have in common, each once, in the list's order.
class UnitSelection {
 public:
  /// An empty list means every unit. Throws InputError for a malformed run or shard.
  UnitSelection(UnitList list, Shard shard);

  [[nodiscard]] bool is_everything() const { return !listed_ && shard_.count == 1; }
  [[nodiscard]] bool contains(std::uint64_t unit) const {
    return in_shard(unit) && first_run_with(unit) < runs_.size();
  }
  /// The list, or else one run of every unit.
  [[nodiscard]] const UnitList& runs() const { return runs_; }
  /// Roughly how many, if the plan has this many in all.
  [[nodiscard]] double size(double all_units) const;
  /// Throws InputError if a run of the list starts beyond the last unit.
  void check_against(UnitIndex& index) const;

  /// Empty at the end.
  std::optional<std::uint64_t> next(UnitIndex& index);

 private:
  [[nodiscard]] bool in_shard(std::uint64_t unit) const { return unit % shard_.count == shard_.index - 1; }
  [[nodiscard]] std::size_t first_run_with(std::uint64_t unit) const;

  bool listed_;
  UnitList runs_;
  Shard shard_;
  // A ranked list may hold a million single units, so those are looked up by number.
  std::unordered_map<std::uint64_t, std::size_t> singles_;
  std::vector<std::size_t> spans_;
  std::size_t run_ = 0;
  std::uint64_t taken_ = 0;
};

/// Ascending units as few runs.
UnitList as_runs(const std::vector<std::uint64_t>& units);

}  // namespace edgematch::detail
