#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "edgematch/count.hpp"
#include "edgematch/devices.hpp"
#include "edgematch/options.hpp"
#include "edgematch/tally.hpp"

namespace edgematch {

enum class Status {
  complete,      ///< everything asked for was searched: the counts are exact
  time_limit,    ///< this and the rest: the counts are lower bounds
  cancelled,     ///< by the stop token
  enough_found,  ///< by the board callback
  width,         ///< a guided search finished its one pass, which left nodes out
};

struct DeviceStatistics {
  DeviceInfo device{};
  /// The kernel and its layout, in words.
  std::string kernel{};
  /// Subtrees that the device finished.
  std::uint64_t units = 0;
  std::uint64_t launches = 0;
  Count nodes{};
  /// Time spent in kernels.
  Seconds busy{};
  /// The share of the lanes that were searching, averaged over `busy`.
  double lane_utilisation = 0;
  /// Subtrees checked by the audit.
  std::uint64_t audited = 0;
  /// Why the device was dropped. Empty if it was not.
  std::string failure{};
};

struct Result {
  Status status = Status::complete;
  /// The ways to put numbered, turned pieces on the region.
  Count solutions{};
  /// Solutions that look different, up to the rotations that keep the hints. Empty for a region, and for a
  /// count of some units if one solution can lie in several.
  std::optional<Count> distinct{};
  Count nodes{};
  /// Element 0 counts the first placements. They add up to `nodes`. Empty unless asked for.
  std::vector<Count> nodes_by_depth{};
  /// This call's search alone, without planning and compiling.
  Seconds seconds{};
  std::vector<DeviceStatistics> devices{};
  /// False if the counts cover only some units: those of a shard or a list, or those before a stop.
  bool whole = true;
  /// Which search ran.
  Search search = Search::exact;
  /// Empty unless asked for.
  std::optional<Tally> tally{};
  /// For a guided search: the share of `seconds` in which the devices searched, from 0 to 1.
  std::optional<double> busy{};
  /// For a count that merged states: how many it had. `nodes` then counts the moves from one to the next.
  std::optional<Count> states{};

  [[nodiscard]] bool complete() const { return status == Status::complete; }
};

}  // namespace edgematch
