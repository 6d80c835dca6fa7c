#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/options.hpp"
#include "edgematch/puzzle.hpp"

namespace edgematch {

/// A sampled value and its standard error.
struct Approximate {
  double value = 0;
  double error = 0;
};

/// What a search will do, given a problem and its PlanOptions.
struct PlanSummary {
  std::vector<Square> order{};
  /// The corner piece that breaks the board's symmetry, if one does.
  std::optional<PieceNumber> pinned{};
  int split_depth = 0;
  /// True if the tree is pruned. The theory does not know of that, so it then counts more nodes.
  bool looks_ahead = false;
};

struct EstimateOptions {
  PlanOptions plan{};
  Seed seed{};
  /// Partial boards kept at each depth, over all repeats. Four times as many halve the error. Fewer
  /// are kept where each costs much, as on a large board with few colours.
  std::size_t samples = 200'000;
  /// Estimate only these units. Empty means all.
  UnitList units{};
  Shard shard{};
  /// Hears the share that is done, from 0 to 1.
  std::function<void(double)> on_progress{};
};

/// A rough forecast for a count that merges states. It may be ten times too high or too low.
struct StateEstimate {
  double states = 0;
  double nodes = 0;
  /// On two cores.
  Seconds seconds{};
};

struct Estimate {
  /// Brendan Owen's complex theory, which knows only how often each colour occurs.
  struct Theory {
    double nodes = 0;
    double solutions = 0;
    std::vector<double> nodes_by_depth{};
  };

  PlanSummary plan{};
  Approximate nodes{};
  /// Zero if no sample reached a full board, as is usual for hard puzzles: see `theory`.
  Approximate solutions{};
  std::vector<Approximate> nodes_by_depth{};
  Theory theory{};
  /// Set if a count would merge states, and so not search the tree that the other fields describe.
  std::optional<StateEstimate> merging{};
};

/// The size of a search. Needs no device.
[[nodiscard]] EDGEMATCH_API Estimate estimate(const Problem& problem, const EstimateOptions& options = {});

struct HuntEstimateOptions {
  /// Only its order is used.
  PlanOptions plan{};
  /// For one pass of this width, and not the whole series.
  std::optional<Width> width{};
  Recipe recipe{};
  /// The forecast follows its weights and its scale, but is for a hunt without starts.
  Guidance guidance{};
};

/// A forecast for a guided `solve`. It takes the puzzle to have a solution.
struct HuntEstimate {
  struct Pass {
    Width width{};
    double nodes = 0;
    /// That this pass or an earlier one finds a solution, from 0 to 1.
    double chance = 0;
  };

  /// The mean work until the first solution. Empty if no pass is expected to find one.
  std::optional<double> nodes_per_solution{};
  /// Up to the one by which a solution is nearly certain.
  std::vector<Pass> passes{};
};

/// Needs no device.
[[nodiscard]] EDGEMATCH_API HuntEstimate estimate_hunt(const Problem& problem,
                                                       const HuntEstimateOptions& options = {});

/// Throws the InputError that a search would, if a run of units starts beyond the plan's last. Needs no
/// device.
EDGEMATCH_API void check_units(const Problem& problem, const PlanOptions& options, const UnitList& units);

struct RankedUnit {
  UnitNumber unit{};
  /// The hints and the unit's pieces.
  Board board{};
  /// By complex theory. As in a count, the solutions include the board's rotations and twin pieces.
  double solutions = 0;
  double nodes = 0;
};

struct RankOptions {
  PlanOptions plan{};
  /// The units to consider. Empty means all.
  UnitList units{};
  Shard shard{};
  std::size_t keep = 1000;
  /// After a stop, the result is the best of the units so far.
  std::stop_token stop{};
  /// Hears an estimate of the share that is done, from 0 to 1, about every thousand units.
  std::function<void(double)> on_progress{};
};

/// The units with the most expected solutions per node, best first. Needs no device. Without a split depth,
/// throws InputError if there are too many units to rank in some seconds.
[[nodiscard]] EDGEMATCH_API std::vector<RankedUnit> rank_units(const Problem& problem,
                                                               const RankOptions& options = {});

}  // namespace edgematch
