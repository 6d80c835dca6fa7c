#pragma once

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

#include "edgematch/export.hpp"
#include "edgematch/options.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/result.hpp"

namespace edgematch {

/// A number of matched joins.
enum class Score : int {};
/// A number of pieces placed, hints not included.
enum class Depth : int {};

/// A number of pieces on a board, hints included.
enum class Placed : int {};

/// What makes one board better than another.
enum class Goal {
  joins,   ///< a whole board with the most matched joins
  pieces,  ///< the most pieces with no mismatch, holes allowed
  rows,    ///< the same, filled row by row with no hole
};

[[nodiscard]] EDGEMATCH_API std::string_view to_string(Goal goal);
[[nodiscard]] EDGEMATCH_API Goal parse_goal(std::string_view name);

/// Limits on a best-score search. A part that is left empty is up to the search.
struct Strategy {
  /// By this depth, this many sides of the chosen colours must be placed.
  struct QuotaPoint {
    Depth depth{};
    int sides = 0;

    friend bool operator==(const QuotaPoint&, const QuotaPoint&) = default;
  };

  /// Each square to fill, once. Hinted squares are skipped.
  std::optional<std::vector<Square>> order{};
  /// The colours to use up early.
  std::optional<std::vector<Colour>> colours{};
  /// Straight lines join the points, from (0, 0). It needs `colours`.
  std::optional<std::vector<QuotaPoint>> quota{};
  /// From each of these depths on, one more join may be mismatched.
  std::optional<std::vector<Depth>> breaks{};

  friend bool operator==(const Strategy&, const Strategy&) = default;
};

/// As JSON, laid out for editing.
[[nodiscard]] EDGEMATCH_API std::string format_strategy(const Strategy& strategy);
/// Throws InputError. `source` names the text in messages.
[[nodiscard]] EDGEMATCH_API Strategy parse_strategy(std::string_view text,
                                                    std::string_view source = "strategy");

/// An expected time. `low` and `high` are a rule of thumb for the forecast's own error. One search can take
/// several times as long, or end at once.
struct TimeForecast {
  Seconds value{};
  Seconds low{};
  Seconds high{};
};

/// What best-score searches have found. A better board may exist, unless `score` is `perfect`.
struct Standings {
  static constexpr std::size_t most_boards = 100;

  /// The joins or the pieces of the best boards, as the goal counts.
  [[nodiscard]] int measure() const {
    return goal == Goal::joins ? static_cast<int>(score) : static_cast<int>(placed);
  }

  Score score{};
  /// The joins of the board, without those of squares that stay empty.
  Score perfect{};
  /// Up to `most_boards` with that score that look different. Each is legal and holds every hint.
  std::vector<Board> boards{};
  /// The boards that were finished, by their score. For `Goal::joins`.
  std::map<Score, Count> boards_by_score{};
  Count nodes{};
  /// Element 0 counts the first placements. Those that the host makes are left out.
  std::vector<Count> nodes_by_depth{};
  /// Time spent searching, added up over the devices.
  Seconds device_time{};
  Goal goal = Goal::joins;
  /// The pieces on each of the boards. More of them count before a higher score.
  Placed placed{};
  /// For the other goals, the best boards that were found, by their pieces.
  std::map<Placed, Count> boards_by_placed{};
  /// In joins or pieces, as the goal counts: the search's target, or else one more than the best board has.
  int target = 0;
  /// For a search, on its devices. For a merge, on one device. Empty if there are too few boards to tell.
  std::optional<TimeForecast> time_to_target{};
};

struct MaximizeProgress {
  Score score{};
  Count nodes{};
  Seconds elapsed{};
  Placed placed{};
  /// The width of the pass in hand, and how much of that pass is done, from 0 to 1.
  Width width{};
  double share_done = 0;
  /// True if that pass is a proof, which has no width.
  bool is_proof = false;
  /// Until that pass ends.
  std::optional<Seconds> time_left{};
  /// As in Standings.
  int target = 0;
  std::optional<TimeForecast> time_to_target{};
};

/// Callbacks may run on any thread, but never two at once. What they throw ends the search and is rethrown.
struct MaximizeOptions {
  static constexpr Seconds default_time_limit{60};
  static constexpr std::size_t remembered_boards = 8'000'000;

  /// Stop at this score.
  std::optional<Score> target{};
  /// With neither this, a target nor a width, `default_time_limit`.
  std::optional<Seconds> time_limit{};
  Strategy strategy{};
  Seed seed{};
  /// The shards of one seed share out each pass.
  Shard shard{};
  /// Records each better board at once, and the work that is finished.
  std::filesystem::path ledger{};
  std::stop_token stop{};
  /// Hears of each new best score, after the ledger has it. A resumed ledger's best comes first.
  std::function<void(const Board&, Score)> on_improvement{};
  std::function<void(const MaximizeProgress&)> on_progress{};
  Seconds progress_interval{0.25};
  /// Hears of a dropped device or a torn ledger.
  std::function<void(const std::string&)> on_warning{};
  Goal goal = Goal::joins;
  /// Stop at this many pieces. For the goals that count them.
  std::optional<Placed> target_placed{};
  /// Make one pass of this width, and no more. Up to a million, a seed then always gives the same boards.
  std::optional<Width> width{};
  /// A whole or partial board to improve, which may have mismatches. The result is never worse. Without a
  /// region, the search chooses one part after another to take up and refill, and a width is that of one pass
  /// for each.
  std::optional<Board> from{};
  /// Only these squares may change. Empty means the whole board.
  std::vector<Square> region{};
  /// Pieces that the search may not place.
  std::vector<PieceNumber> excluded{};
  Recipe recipe{};
  Guidance guidance{};
  /// `on_kept` gets each board that is found with at least so many joins or pieces, as the goal counts. A
  /// perfect board then does not end the search.
  std::optional<int> keep{};
  /// Boards that look the same come once, unless `remembered_boards` others come between. A ledger has each
  /// first, and a resumed one hands its own over again.
  std::function<void(const Board&, Score)> on_kept{};
};

/// Throws the InputError that `Solver::maximize` would, if the options do not suit the puzzle. Needs no
/// device.
EDGEMATCH_API void check_maximize(const Puzzle& puzzle, const MaximizeOptions& options);

/// The standings include what the ledger held.
struct MaximizeResult : Standings {
  enum class Ending { perfect, target, time_limit, cancelled, width, proof };

  Ending ending = Ending::time_limit;
  /// With every part filled in: what was given, and else the last order and limits that the boards keep.
  Strategy strategy{};
  /// This call's search alone, without compiling.
  Seconds seconds{};
  std::vector<DeviceStatistics> devices{};
  /// True only if it is proved that no way to fill the region has more joins or, for the other goals, more
  /// pieces.
  bool optimal = false;
  /// The share of `seconds` in which the devices searched, from 0 to 1.
  double busy = 0;
  /// The boards that `on_kept` got.
  std::uint64_t kept = 0;
};

struct MergedStandings : Standings {
  Puzzle puzzle{};
  /// Records of work that another has too. Only their boards are taken.
  std::uint64_t repeats = 0;
  /// The widest pass, and the share of its units that are finished, from 0 to 1.
  Width width{};
  double done = 0;
  /// True if the counts of nodes and boards leave out some finished work, because records disagree, or
  /// overlap in parts that cannot be told apart.
  bool lower_bounds = false;
  /// The ledgers whose last record is torn, and is left out.
  std::vector<std::filesystem::path> torn{};
};

/// False for the ledger of a count or a solve, and for one with no record yet. Throws InputError for other
/// files.
[[nodiscard]] EDGEMATCH_API bool is_score_ledger(const std::filesystem::path& file);

/// Joins best-score ledgers of one puzzle, and changes none. Their order does not matter. Throws InputError
/// for a damaged or foreign one. `target` is for the forecast, in joins or pieces as the goal counts.
[[nodiscard]] EDGEMATCH_API MergedStandings
merge_score_ledgers(const std::vector<std::filesystem::path>& files, std::optional<int> target = {});

}  // namespace edgematch
