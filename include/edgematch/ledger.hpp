#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "edgematch/count.hpp"
#include "edgematch/options.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/units.hpp"

namespace edgematch {

/// Two ledgers that give different counts for the same work.
struct Conflict {
  UnitNumber unit{};
  std::string description{};
};

struct Merged {
  /// What one model of device contributed, repeats included.
  struct DeviceWork {
    std::string name{};
    Count nodes{};
    Seconds seconds{};
  };

  Puzzle puzzle{};
  /// These counts take each piece of work once, and leave out units in conflict.
  Count solutions{};
  std::optional<Count> distinct{};
  Count nodes{};
  /// Empty unless every record has it and no work is repeated.
  std::vector<Count> nodes_by_depth{};
  /// One for each distinct solution that the ledgers hold.
  std::vector<Board> boards{};
  /// Empty if there are too many to count.
  std::optional<std::uint64_t> units{};
  /// Units that are not yet searched to their end.
  UnitList missing{};
  /// Work that was repeated with the same counts.
  std::uint64_t confirmations = 0;
  std::vector<Conflict> conflicts{};
  std::vector<DeviceWork> devices{};

  [[nodiscard]] bool complete() const { return missing.empty() && conflicts.empty(); }
};

/// Joins the ledgers of one plan, and changes none. Throws InputError for a damaged or foreign one.
[[nodiscard]] Merged merge_ledgers(const std::vector<std::filesystem::path>& files);

}  // namespace edgematch
