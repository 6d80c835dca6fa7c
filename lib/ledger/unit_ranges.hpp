#pragma once

// The units of a guided search's pass. Work is dealt to them by a hash, so any run of them is a fair share.
#include "plan/unit_selection.hpp"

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
inline UnitRange units_of(Shard shard) {
  static_cast<void>(UnitSelection({}, shard));
  return {pass_units * (shard.index - 1) / shard.count, pass_units * shard.index / shard.count};
}

}  // namespace edgematch::detail
