#include "text_results.hpp"

#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>

#include "system.hpp"

namespace cli {

using namespace edgematch;

std::string with_commas(const Count& count) {
  std::string digits = count.to_string();
  for (auto at = std::ssize(digits) - 3; at > 0; at -= 3) digits.insert(at, 1, ',');
  return digits;
}

std::string three_digits(double value) {
  std::ostringstream text;
  text << std::setprecision(3) << value;
  return text.str();
}

std::string with_prefix(double value) {
  for (const char* prefix : {" ", " k", " M", " G", " T", " P"}) {
    if (value < 999.5) return three_digits(value) + prefix;
    value /= 1000;
  }
  return three_digits(value) + " E";
}

std::string duration_text(Seconds time) {
  constexpr std::array<std::pair<double, const char*>, 4> units{
      {{365.25 * 86400, " years"}, {86400, " days"}, {3600, " h"}, {60, " min"}}};
  for (const auto& [seconds, name] : units) {
    if (time.count() >= 2 * seconds) return three_digits(time.count() / seconds) + name;
  }
  return three_digits(time.count()) + " s";
}

std::string percent(double share) { return three_digits(100 * share) + "%"; }

std::string pass_text(Width width, double share_done) {
  // Rounding must not make a gap look like 100%.
  return percent(share_done < 1 ? std::min(share_done, 0.999) : 1) + " of width " +
         three_digits(static_cast<double>(width));
}

std::string forecast_text(int target, const TimeForecast& forecast) {
  return std::to_string(target) + " in about " + duration_text(forecast.value) + " (" +
         duration_text(forecast.low) + " to " + duration_text(forecast.high) + ")";
}

std::string board_picture(const Puzzle& puzzle, const Board& board) {
  const char* no_colour = std::getenv("NO_COLOR");
  const bool coloured = is_terminal(Stream::output) && (no_colour == nullptr || *no_colour == '\0');
  return render_text(puzzle, board, coloured ? TextStyle::ansi_colour : TextStyle::plain);
}

void print_board(const Puzzle& puzzle, const Board& board) {
  std::cout << board_picture(puzzle, board) << '\n' << format_board(puzzle, board);
  if (const auto url = viewer_url(puzzle, board)) std::cout << *url << '\n';
  std::cout << std::endl;
}

void print_statistics(const std::vector<DeviceStatistics>& devices) {
  for (const DeviceStatistics& one : devices) {
    // The host may have done all the work.
    if (one.kernel.empty() && one.failure.empty()) continue;
    std::cout << "device     " << one.device.name << ": " << with_commas(one.nodes) << " nodes, busy "
              << duration_text(one.busy) << ", lanes " << percent(one.lane_utilisation) << " ("
              << (one.failure.empty() ? one.kernel : "dropped: " + one.failure) << ")\n";
  }
}

static void print_depth(std::size_t depth, const Count& nodes) {
  std::cout << "depth " << std::left << std::setw(5) << depth << std::right << with_commas(nodes) << '\n';
}

void print_counts(const Result& result) {
  const char* bound = result.complete() ? "" : "at least ";
  for (const TallyEntry& entry : result.tally.value_or(Tally{})) {
    std::cout << "tally      " << to_string(entry.square) << '=' << to_string(entry.placement) << ' ' << bound
              << entry.solutions << '\n';
  }
  for (std::size_t level = 0; level < result.nodes_by_depth.size(); ++level)
    print_depth(level + 1, result.nodes_by_depth[level]);
  std::cout << "solutions  " << bound << with_commas(result.solutions) << '\n';
  if (result.distinct) std::cout << "distinct   " << bound << with_commas(*result.distinct) << '\n';
  std::cout << "nodes      " << with_commas(result.nodes) << '\n';
  std::cout << "time       " << duration_text(result.seconds) << '\n';
}

static std::size_t deepest(const Standings& standings) {
  std::size_t depth = standings.nodes_by_depth.size();
  while (depth > 0 && standings.nodes_by_depth[depth - 1] == 0) --depth;
  return depth;
}

template <class Measure>
static void print_best_counts(const std::map<Measure, Count>& counts) {
  constexpr int most_lines = 6;
  auto entry = counts.rbegin();
  for (int shown = 0; shown < most_lines && entry != counts.rend(); ++shown, ++entry)
    std::cout << "boards     " << static_cast<int>(entry->first) << ": " << with_commas(entry->second)
              << '\n';
}

void print_standings(const Puzzle& puzzle, const Standings& standings, bool by_depth, bool optimal) {
  const bool is_solution =
      standings.score == standings.perfect && standings.placed == Placed{puzzle.size.squares()};
  print_board(puzzle, standings.boards.front());
  if (standings.goal != Goal::joins)
    std::cout << "placed     " << static_cast<int>(standings.placed) << " of " << puzzle.size.squares()
              << '\n';
  std::cout << "score      " << static_cast<int>(standings.score) << " of "
            << static_cast<int>(standings.perfect)
            << (is_solution ? ": a solution\n"
                : optimal   ? "; proved optimal\n"
                            : "; a better board may exist\n");
  print_best_counts(standings.boards_by_score);
  print_best_counts(standings.boards_by_placed);
  for (std::size_t level = 0; by_depth && level < deepest(standings); ++level) {
    if (standings.nodes_by_depth[level] > 0) print_depth(level + 1, standings.nodes_by_depth[level]);
  }
  if (deepest(standings) > 0)
    std::cout << "nodes      " << with_commas(standings.nodes) << ", as deep as " << deepest(standings)
              << '\n';
}

}  // namespace cli
