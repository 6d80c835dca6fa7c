#include "output.hpp"

#include <sys/ioctl.h>
#include <unistd.h>

#include <cstdlib>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <system_error>

#include "file_safety.hpp"

namespace cli {

using namespace edgematch;

void note(const Arguments& arguments, const std::string& message) {
  if (!arguments.quiet) std::cerr << "edgematch: " << message << '\n';
}

const char* reason_of(const std::exception& error) {
  if (dynamic_cast<const std::bad_alloc*>(&error) != nullptr) return "out of host memory";
  const auto* failure = dynamic_cast<const std::system_error*>(&error);
  // This is how starting a thread fails.
  if (failure != nullptr && failure->code() == std::errc::resource_unavailable_try_again)
    return "out of host memory or threads";
  return error.what();
}

std::string dumped(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

void print_json(const Json& json) { std::cout << dumped(json) << '\n'; }

void write_output(const std::string& file, const std::string& text) {
  if (is_standard_output(file)) {
    std::cout << text;
  } else {
    // A ledger may have appeared there since the program started.
    check_not_a_ledger(file);
    write_text_file(file, text);
  }
}

bool is_for_json(const Arguments& arguments, const std::string& file) {
  return arguments.json && is_standard_output(file);
}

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

std::string board_picture(const Puzzle& puzzle, const Board& board) {
  const char* no_colour = std::getenv("NO_COLOR");
  const bool coloured = ::isatty(STDOUT_FILENO) != 0 && (no_colour == nullptr || *no_colour == '\0');
  return render_text(puzzle, board, coloured ? TextStyle::ansi_colour : TextStyle::plain);
}

std::vector<std::string> cells_of(const Board& board) {
  std::vector<std::string> cells;
  cells.reserve(board.cells().size());
  for (const Board::Cell& cell : board.cells()) cells.push_back(cell ? to_string(*cell) : "---/-");
  return cells;
}

Json board_json(const Puzzle& puzzle, const Board& board) {
  const auto url = viewer_url(puzzle, board);
  return {{"cells", cells_of(board)}, {"url", url ? Json(*url) : Json()}};
}

void print_board(const Puzzle& puzzle, const Board& board) {
  std::cout << board_picture(puzzle, board) << '\n' << format_board(puzzle, board);
  if (const auto url = viewer_url(puzzle, board)) std::cout << *url << '\n';
  std::cout << std::endl;
}

Json device_json(const DeviceInfo& device) {
  return {{"index", device.index},
          {"name", device.name},
          {"kind", to_string(device.kind)},
          {"vendor", device.vendor},
          {"platform", device.platform},
          {"driver", device.driver},
          {"compute_units", device.compute_units},
          {"global_memory_bytes", device.global_memory_bytes},
          {"local_memory_bytes", device.local_memory_bytes}};
}

Json statistics_json(const std::vector<DeviceStatistics>& devices) {
  Json list = Json::array();
  for (const DeviceStatistics& one : devices) {
    list.push_back({{"index", one.device.index},
                    {"name", one.device.name},
                    {"kernel", one.kernel},
                    {"units", std::to_string(one.units)},
                    {"nodes", one.nodes.to_string()},
                    {"launches", one.launches},
                    {"busy_seconds", one.busy.count()},
                    {"lane_utilisation", one.lane_utilisation},
                    {"audited", std::to_string(one.audited)},
                    {"failure", one.failure.empty() ? Json() : Json(one.failure)}});
  }
  return list;
}

void print_statistics(const std::vector<DeviceStatistics>& devices) {
  for (const DeviceStatistics& one : devices) {
    std::cout << "device     " << one.device.name << ": " << with_commas(one.nodes) << " nodes, busy "
              << duration_text(one.busy) << ", lanes " << percent(one.lane_utilisation) << " ("
              << (one.failure.empty() ? one.kernel : "dropped: " + one.failure) << ")\n";
  }
}

Json counts_json(const Result& result) {
  Json json{{"status", result.complete() ? "complete" : "stopped"},
            {"whole", result.whole},
            {"solutions", result.solutions.to_string()},
            {"distinct", result.distinct ? Json(result.distinct->to_string()) : Json()},
            {"nodes", result.nodes.to_string()}};
  for (const Count& nodes : result.nodes_by_depth) json["nodes_by_depth"].push_back(nodes.to_string());
  json["seconds"] = result.seconds.count();
  return json;
}

void print_depth(std::size_t depth, const Count& nodes) {
  std::cout << "depth " << std::left << std::setw(5) << depth << std::right << with_commas(nodes) << '\n';
}

void print_counts(const Result& result) {
  const char* bound = result.complete() ? "" : "at least ";
  for (std::size_t level = 0; level < result.nodes_by_depth.size(); ++level)
    print_depth(level + 1, result.nodes_by_depth[level]);
  std::cout << "solutions  " << bound << with_commas(result.solutions) << '\n';
  if (result.distinct) std::cout << "distinct   " << bound << with_commas(*result.distinct) << '\n';
  std::cout << "nodes      " << with_commas(result.nodes) << '\n';
  std::cout << "time       " << duration_text(result.seconds) << '\n';
}

ProgressLine::ProgressLine(const Arguments& arguments)
    : enabled_(!arguments.quiet && ::isatty(STDERR_FILENO) != 0) {}

void ProgressLine::show(const std::string& text) {
  if (!enabled_) return;
  // A line that wraps cannot be rewritten.
  winsize window{};
  const std::size_t columns =
      ::ioctl(STDERR_FILENO, TIOCGWINSZ, &window) == 0 && window.ws_col > 1 ? window.ws_col : 80;
  std::cerr << "\r" + text.substr(0, columns - 1) + "\x1B[K" << std::flush;
  visible_ = true;
}

void ProgressLine::clear() {
  if (visible_) std::cerr << "\r\x1B[K" << std::flush;
  visible_ = false;
}

}  // namespace cli
