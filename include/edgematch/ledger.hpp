#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "edgematch/count.hpp"
#include "edgematch/export.hpp"
#include "edgematch/options.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/tally.hpp"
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
  /// Empty for a region, and where the ledgers have only some units and do not show which of their solutions
  /// are the same.
  std::optional<Count> distinct{};
  Count nodes{};
  /// Empty unless the ledgers have it for just the work that is counted.
  std::vector<Count> nodes_by_depth{};
  /// One for each distinct solution that the ledgers hold. Empty if `MergeOptions::on_board` took them.
  std::vector<Board> boards{};
  /// All the plan's units. Empty if there are too many to count.
  std::optional<std::uint64_t> units{};
  /// Wanted units that are not yet searched to their end.
  UnitList missing{};
  /// Work that was repeated with the same counts.
  std::uint64_t confirmations = 0;
  std::vector<Conflict> conflicts{};
  std::vector<DeviceWork> devices{};
  /// The squares that the search was to fill. Empty means the whole board.
  std::vector<Square> region{};
  /// The share of the wanted units that are finished, from 0 to 1. An estimate if `units` is empty.
  double done = 0;
  /// True if the counts are complete and of every unit of the plan.
  bool whole = false;
  /// For a guided search, `done` is of its widest pass, and `units` and `missing` stay empty.
  Search search = Search::exact;
  Width width{};
  /// Empty unless the ledgers have tallies that add up to just the work that is counted.
  std::optional<Tally> tally{};
  /// The ledgers whose last record is torn. It is left out, and its work counts as not done.
  std::vector<std::filesystem::path> torn{};

  [[nodiscard]] bool complete() const {
    return search == Search::guided ? whole : missing.empty() && conflicts.empty();
  }
};

struct MergeOptions {
  /// The units that are wanted. Work on others is left out. Empty means all.
  UnitList units{};
  /// Takes the boards one by one, so that they need not fit in memory. It also gets the result, in which
  /// only `distinct` may still be missing.
  std::function<void(const Merged&, const Board&)> on_board{};
  /// Hears why a tally is missing, or why a hunt that seems finished is not complete.
  std::function<void(const std::string&)> on_warning{};
};

/// Joins the ledgers of one plan or one guided `solve`, and changes none. Their order does not matter. Throws
/// InputError for a damaged or foreign one.
[[nodiscard]] EDGEMATCH_API Merged merge_ledgers(const std::vector<std::filesystem::path>& files,
                                                 const MergeOptions& options = {});

/// The text of a ledger that holds only a plan, for `PlanOptions::from_ledger`. Where the options leave the
/// split depth open, it is deep enough for about `least_units`.
[[nodiscard]] EDGEMATCH_API std::string format_plan(const Problem& problem, const PlanOptions& options = {},
                                                    std::uint64_t least_units = 0);

inline constexpr std::uint32_t max_listed_shards = 100'000;

/// Of `count` shards, those that have work which none of these ledgers has finished, ascending. For a guided
/// search that is work of the widest pass; for an exact one, work on `units`, where empty means all.
[[nodiscard]] EDGEMATCH_API std::vector<Shard> unfinished_shards(
    const std::vector<std::filesystem::path>& files, std::uint32_t count, const UnitList& units = {});

/// True if the file begins like a ledger of any kind or version, so that nothing should be written over it.
[[nodiscard]] EDGEMATCH_API bool is_ledger(const std::filesystem::path& file);

}  // namespace edgematch
