#pragma once

// The units of a guided search's pass. Work is dealt to them by a hash, so any run of them is a fair share.
#include "plan/unit_selection.hpp"

namespace edgematch::detail {

inline constexpr int unit_bits = 50;
inline constexpr std::uint64_t pass_units = std::uint64_t{1} << unit_bits;
/// Shards begin at multiples of this. A record of version 1 counts in such blocks of units.
inline constexpr std::uint64_t unit_block = std::uint64_t{1} << 20U;

struct UnitRange {
  std::uint64_t first = 0;
  /// Not included.
  std::uint64_t end = 0;

  [[nodiscard]] std::uint64_t size() const { return end - first; }
  [[nodiscard]] double share() const { return static_cast<double>(size()) / pass_units; }
  friend bool operator==(const UnitRange&, const UnitRange&) = default;
};

/// Throws InputError for a shard that does not exist.
inline UnitRange units_of(Shard shard) {
  static_cast<void>(UnitSelection({}, shard));
  constexpr std::uint64_t blocks = pass_units / unit_block;
  return {blocks * (shard.index - 1) / shard.count * unit_block,
          blocks * shard.index / shard.count * unit_block};
}

}  // namespace edgematch::detail
