#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/count.hpp"
#include "edgematch/devices.hpp"
#include "edgematch/export.hpp"
#include "edgematch/guidance.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/units.hpp"

namespace edgematch {

using Seconds = std::chrono::duration<double>;

/// The nodes that a guided search keeps at each depth.
enum class Width : std::uint64_t {};
inline constexpr Width max_width{1'000'000'000'000'000'000};
/// The boards that a sample draws.
enum class SampleSize : std::uint64_t {};
inline constexpr SampleSize max_sample_size{10'000'000};
/// A number of bytes.
enum class MemorySize : std::uint64_t {};

/// Reads `500000` or `2e9`. Throws InputError.
[[nodiscard]] EDGEMATCH_API Width parse_width(std::string_view text);
/// Reads `4G`, `512M` or plain bytes. Throws InputError.
[[nodiscard]] EDGEMATCH_API MemorySize parse_memory_size(std::string_view text);

/// How `solve` looks for boards.
enum class Search {
  automatic,  ///< short attempts of both on the host, and then whichever should find the next one sooner
  exact,      ///< through the whole tree
  guided,     ///< through its most promising nodes, in ever wider passes
  exact_after_attempts,  ///< the same attempts, and then the exact search for all other boards
};

[[nodiscard]] EDGEMATCH_API std::string_view to_string(Search search);
[[nodiscard]] EDGEMATCH_API Search parse_search(std::string_view name);

enum class Order {
  automatic,  ///< the planner's choice; the same on every machine
  rows,       ///< from the top left, rightwards
  rows_up,    ///< from the bottom left, rightwards
  listed,     ///< `PlanOptions::squares`
};

enum class Symmetry {
  automatic,  ///< search one rotation of the board where that is sound, and multiply
  none,
};

/// Whether `Order::automatic` leaves out partial boards whose next line can no longer be filled.
enum class Pruning {
  automatic,  ///< if that is expected to save time
  none,
  look_ahead,  ///< even if it is not; needs at most 31 colours
};

/// Whether a count or a sample merges the partial boards that have the same future, in place of a
/// backtracker.
enum class Merging {
  automatic,  ///< if that is forecast to be faster, and no option asks for a tree
  none,
  states,  ///< even if it is not
};

/// The shape of the search tree. It changes `nodes` and the numbering of units, never `solutions`.
struct PlanOptions {
  Order order = Order::automatic;
  /// For `Order::listed`: each square to fill, once. Hinted squares and those outside the region are skipped.
  std::vector<Square> squares{};
  Symmetry symmetry = Symmetry::automatic;
  /// The number of pieces in a work unit. By default the least that gives about 10,000 units.
  std::optional<int> split_depth{};
  Pruning pruning = Pruning::automatic;
  /// Takes the plan that this ledger of an exact search holds. Fields that are set above must agree with it.
  std::filesystem::path from_ledger{};
};

/// Reads `auto`, `rows`, `rows-up`, or a list as `parse_squares` does. It sets `order` and `squares`.
[[nodiscard]] EDGEMATCH_API PlanOptions parse_order(std::string_view text);
/// Reads `auto` or `none`.
[[nodiscard]] EDGEMATCH_API Symmetry parse_symmetry(std::string_view name);
/// Reads `auto`, `none` or `look-ahead`.
[[nodiscard]] EDGEMATCH_API Pruning parse_pruning(std::string_view name);
/// Reads `auto`, `none` or `states`.
[[nodiscard]] EDGEMATCH_API Merging parse_merging(std::string_view name);
[[nodiscard]] EDGEMATCH_API std::string_view to_string(Merging merging);
[[nodiscard]] EDGEMATCH_API std::string_view to_string(Order order);
[[nodiscard]] EDGEMATCH_API std::string_view to_string(Symmetry choice);
[[nodiscard]] EDGEMATCH_API std::string_view to_string(Pruning pruning);

/// Changes to the preset that tunes a guided search, for experiments. docs/best-score.md lists the parts.
struct Recipe {
  std::map<std::string, double> parts{};

  friend bool operator==(const Recipe&, const Recipe&) = default;
};

/// Reads a list such as `fault-cost=4.5,taper=0.2`. The search checks the names.
[[nodiscard]] EDGEMATCH_API Recipe parse_recipe(std::string_view text);
[[nodiscard]] EDGEMATCH_API std::string to_string(const Recipe& recipe);

struct Progress {
  /// An estimate, from 0 to 1.
  double share_done = 0;
  Count nodes{};
  Count solutions{};
  double nodes_per_second = 0;
  Seconds elapsed{};
  /// An estimate. Empty until a rate has been measured.
  std::optional<Seconds> time_left{};
  /// In a guided search, where the share and the time left are those of the pass in hand.
  struct Hunt {
    Width width{};
    /// The forecast chance, from 0 to 1, that the work so far has found a solution.
    double chance = 0;
    /// The forecast time until one more is found. Empty until a rate has been measured, or if none is
    /// expected.
    std::optional<Seconds> time_to_solution{};
  };
  std::optional<Hunt> hunt{};
};

/// Callbacks may run on any thread, but never two at once. What they throw ends the search and is rethrown.
struct SearchOptions {
  PlanOptions plan{};
  /// Search these units alone. Empty means all.
  UnitList units{};
  Shard shard{};
  /// Records finished work in this file, and skips what it already holds.
  std::filesystem::path ledger{};
  std::optional<Seconds> time_limit{};
  std::stop_token stop{};
  /// Fills `Result::nodes_by_depth`, at some cost in speed.
  bool by_depth = false;
  /// The share of the work, from 0 to 1, to check against the reference search.
  double audit = 0;
  /// Picks the work to audit, a sample, and a guided search's passes.
  Seed seed{};
  std::function<void(const Progress&)> on_progress{};
  Seconds progress_interval{0.25};
  /// Hears of a search that looks hopeless, a dropped device, or a torn ledger.
  std::function<void(const std::string&)> on_warning{};
  /// For `solve`. With an order, units, a shard or a ledger there are no attempts, and `automatic` is the
  /// exact search unless that ledger is a hunt's or new.
  Search search = Search::exact_after_attempts;
  /// A guided search then makes one pass of this width, and no more.
  std::optional<Width> width{};
  /// For `count`: fills `Result::tally`, in up to twice the time.
  bool tally = false;
  /// For a guided search.
  Recipe recipe{};
  /// For `count` and `sample`.
  Merging merging = Merging::automatic;
  /// For a guided search. With starts, its result is never `whole`.
  Guidance guidance{};
};

enum class Kernel {
  automatic,
  mask,   ///< for GPUs: free pieces in registers; scan-line orders
  walk,   ///< any problem on any device
  batch,  ///< for CPUs: a level at a time
};

/// Every kernel that an exact search can be given, without `automatic`.
[[nodiscard]] EDGEMATCH_API std::vector<Kernel> all_kernels();
[[nodiscard]] EDGEMATCH_API std::string_view to_string(Kernel kernel);
[[nodiscard]] EDGEMATCH_API Kernel parse_kernel(std::string_view name);

/// How kernels are laid out and launched. It changes the speed alone. Empty fields take the device's default.
struct Tuning {
  Kernel kernel = Kernel::automatic;
  /// Lanes in a work-group.
  std::optional<unsigned> group_size{};
  /// Mask kernel: choice points that each lane keeps on chip, 2 to 64.
  std::optional<unsigned> window{};
  /// Mask kernel: copies of the tables, against bank conflicts: 1, 8 or 32.
  std::optional<unsigned> table_copies{};
  /// Steps that a lane takes between looks at the work queue. For the batch kernel, the boards in a batch.
  std::optional<unsigned> stretch{};
  /// Steps of each lane in a launch. By default it follows the clock, for launches of about 80 ms.
  std::optional<unsigned> step_budget{};
  /// The most local memory that a work-group may use.
  std::optional<std::size_t> local_memory_bytes{};

  friend bool operator==(const Tuning&, const Tuning&) = default;
};

struct SolverOptions {
  DeviceSelection devices{};
  /// A file here replaces the built-in kernel source of that name. Default: `$EDGEMATCH_KERNELS`.
  std::filesystem::path kernel_folder{};
  /// If anything is set here, the tuning file is not read.
  Tuning tuning{};
  /// Default: `$EDGEMATCH_TUNING`, or else `edgematch/tuning.json` in the user's configuration folder.
  std::filesystem::path tuning_file{};
  /// A device that takes longer over one launch is dropped.
  Seconds hang_limit{60};
  /// The most of each device's memory to use, and of the host's for merging states.
  std::optional<MemorySize> memory{};
};

}  // namespace edgematch
