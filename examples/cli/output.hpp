#pragma once

// How the verbs print.
#include <nlohmann/json.hpp>

#include "arguments.hpp"

namespace cli {

using Json = nlohmann::ordered_json;

/// A line on standard error, unless `--quiet`.
void note(const Arguments& arguments, const std::string& message);

/// What to tell the user of a failure. It allocates nothing.
const char* reason_of(const std::exception& error);

std::string dumped(const Json& json);
void print_json(const Json& json);
/// To standard output if `file` is empty or `-`. Never over a ledger.
void write_output(const std::string& file, const std::string& text);
/// Under `--json`, standard output has the one object, so text that is meant for it goes into the object.
bool is_for_json(const Arguments& arguments, const std::string& file);

/// 1,234,567
std::string with_commas(const edgematch::Count& count);
/// 1.23 G
std::string with_prefix(double value);
std::string three_digits(double value);
/// 4.2 s, 13 min, 2.5 days
std::string duration_text(edgematch::Seconds time);
std::string percent(double share);

/// In colour on a terminal, unless `NO_COLOR` is set.
std::string board_picture(const edgematch::Puzzle& puzzle, const edgematch::Board& board);
/// The tokens, row by row; `---/-` is empty.
std::vector<std::string> cells_of(const edgematch::Board& board);
Json board_json(const edgematch::Puzzle& puzzle, const edgematch::Board& board);
/// The picture, the tokens and the URL.
void print_board(const edgematch::Puzzle& puzzle, const edgematch::Board& board);

Json device_json(const edgematch::DeviceInfo& device);
Json statistics_json(const std::vector<edgematch::DeviceStatistics>& devices);
void print_statistics(const std::vector<edgematch::DeviceStatistics>& devices);

/// The counts that `count`, `solve` and `merge` share.
Json counts_json(const edgematch::Result& result);
void print_depth(std::size_t depth, const edgematch::Count& nodes);
void print_counts(const edgematch::Result& result);

/// A line that rewrites itself on a terminal, and is silent elsewhere.
class ProgressLine {
 public:
  explicit ProgressLine(const Arguments& arguments);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void show(const std::string& text);
  void clear();

 private:
  bool enabled_;
  bool visible_ = false;
};

}  // namespace cli
