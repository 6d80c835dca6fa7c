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

#include "edgematch/options.hpp"
#include "edgematch/puzzle.hpp"
#include "edgematch/result.hpp"

namespace edgematch {

/// A number of matched joins.
enum class Score : int {};
/// A number of pieces placed, hints not included.
enum class Depth : int {};

/// How a best-score search goes about it. A part that is left empty is derived.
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
[[nodiscard]] std::string format_strategy(const Strategy& strategy);
/// Throws InputError. `source` names the text in messages.
[[nodiscard]] Strategy parse_strategy(std::string_view text, std::string_view source = "strategy");

/// What best-score searches have found. A better board may exist, unless `score` is `perfect`.
struct Standings {
  static constexpr std::size_t most_boards = 100;

  Score score{};
  /// The joins of the board.
  Score perfect{};
  /// The first `most_boards` with that score that look different. Each is whole and holds every hint.
  std::vector<Board> boards{};
  /// The boards that were finished, by their score.
  std::map<Score, Count> boards_by_score{};
  Count nodes{};
  /// Element 0 counts the first placements. Those that the host makes are left out.
  std::vector<Count> nodes_by_depth{};
  /// Time spent searching, added up over the devices.
  Seconds device_time{};
};

struct MaximizeProgress {
  Score score{};
  Count nodes{};
  Seconds elapsed{};
};

/// Callbacks may run on any thread, but never two at once. What they throw ends the search and is rethrown.
struct MaximizeOptions {
  static constexpr Seconds default_time_limit{60};

  /// Stop at this score, and shape the search for it.
  std::optional<Score> target{};
  /// With neither this nor a target, `default_time_limit`.
  std::optional<Seconds> time_limit{};
  Strategy strategy{};
  Seed seed{};
  /// Shards of one seed share no random numbers.
  Shard shard{};
  /// Records each better board at once, and the random numbers that are used up.
  std::filesystem::path ledger{};
  std::stop_token stop{};
  /// Hears of each new best score, after the ledger has it. A resumed ledger's best comes first.
  std::function<void(const Board&, Score)> on_improvement{};
  std::function<void(const MaximizeProgress&)> on_progress{};
  Seconds progress_interval{0.25};
  /// Hears of a dropped device or a torn ledger.
  std::function<void(const std::string&)> on_warning{};
};

/// Throws the InputError that `Solver::maximize` would, if the options do not suit the puzzle. Needs no
/// device.
void check_maximize(const Puzzle& puzzle, const MaximizeOptions& options);

/// The standings include what the ledger held.
struct MaximizeResult : Standings {
  enum class Ending { perfect, target, time_limit, cancelled };

  Ending ending = Ending::time_limit;
  /// As last used, with every part filled in.
  Strategy strategy{};
  /// This call's search alone, without compiling.
  Seconds seconds{};
  std::vector<DeviceStatistics> devices{};
};

struct MergedStandings : Standings {
  Puzzle puzzle{};
  /// Stretches of work that used the same random numbers as another. Only their boards are taken.
  std::uint64_t repeats = 0;
};

/// False for the ledger of an exact search, and for one with no record yet. Throws InputError for other
/// files.
[[nodiscard]] bool is_score_ledger(const std::filesystem::path& file);

/// Joins best-score ledgers of one puzzle, and changes none. Throws InputError for a damaged or foreign one.
[[nodiscard]] MergedStandings merge_score_ledgers(const std::vector<std::filesystem::path>& files);

}  // namespace edgematch
