#pragma once

// The units of a guided search's pass. Work is dealt to them by a hash, so any run of them is a fair share.
#include <map>

#include "edgematch/units.hpp"

namespace edgematch::detail {

inline constexpr std::uint64_t pass_units = std::uint64_t{1} << 30U;

struct UnitRange {
  std::uint64_t first = 0;
  /// Not included.
  std::uint64_t end = 0;

  [[nodiscard]] std::uint64_t size() const { return end - first; }
  friend bool operator==(const UnitRange&, const UnitRange&) = default;
};

/// Throws InputError for a shard that does not exist.
UnitRange units_of(Shard shard);

/// A set of units.
class UnitRanges {
 public:
  void add(UnitRange range);
  /// The parts of `range` that are not in the set, ascending.
  [[nodiscard]] std::vector<UnitRange> gaps_in(UnitRange range) const;
  /// How many units of `range` are in the set.
  [[nodiscard]] std::uint64_t count_in(UnitRange range) const;

 private:
  /// By their first units. None touches another.
  std::map<std::uint64_t, std::uint64_t> ends_;
};

}  // namespace edgematch::detail
