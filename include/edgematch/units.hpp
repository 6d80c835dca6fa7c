#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/export.hpp"

namespace edgematch {

/// A partial board at the split depth, numbered from 0 in lexicographic order of (piece, turns).
enum class UnitNumber : std::uint64_t {};

/// Every `step`th unit from `first` to `last`, both included.
struct UnitRun {
  static constexpr UnitNumber open_end{std::numeric_limits<std::uint64_t>::max()};

  UnitNumber first{};
  UnitNumber last = open_end;
  std::uint64_t step = 1;

  friend bool operator==(const UnitRun&, const UnitRun&) = default;
};

/// Units in the order in which they are searched. One that is listed twice is searched once.
using UnitList = std::vector<UnitRun>;

/// One of `count` interleaved parts of a search, from 1: the units whose number is `index - 1` modulo
/// `count`.
struct Shard {
  std::uint32_t index = 1;
  std::uint32_t count = 1;
};

/// Reads `5,10-20`, `100-` (to the end) and `2-999/10` (every tenth). Blanks and new lines separate too.
[[nodiscard]] EDGEMATCH_API UnitList parse_units(std::string_view text);
/// Reads `3/100`.
[[nodiscard]] EDGEMATCH_API Shard parse_shard(std::string_view text);
/// The form that `parse_units` reads.
[[nodiscard]] EDGEMATCH_API std::string to_string(const UnitList& units);

}  // namespace edgematch
