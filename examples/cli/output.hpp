#pragma once

// Where the verbs print: standard output, standard error and files.
#include <edgematch/edgematch.hpp>
#include <nlohmann/json.hpp>

namespace cli {

using Json = nlohmann::ordered_json;

/// The options that every verb has.
struct Console {
  /// A line on standard error, unless `--quiet`.
  void note(const std::string& message) const;
  /// A warning is shown even under `--quiet`.
  static void warn(const std::string& message);
  /// Under `--json`, standard output has the one object, so text that is meant for it goes into the object.
  [[nodiscard]] bool is_for_json(const std::string& file) const;
  /// Writes a verb's text to a file or standard output. Under `--json`, prints `object` with the text or the
  /// file's name.
  void deliver(const std::string& text, const std::string& file, Json object) const;
  /// Writes a plot to its file, or adds it to the verb's object.
  void plot_to(const std::string& file, const std::string& svg, Json& object) const;

  bool json = false;
  bool quiet = false;
};

/// What to tell the user of a failure. It allocates nothing.
const char* reason_of(const std::exception& error);

std::string dumped(const Json& json);
void print_json(const Json& json);
/// To standard output if `file` is empty or `-`. Never over a ledger.
void write_output(const std::string& file, const std::string& text);

/// Sends what `print` gives to standard output to standard error, so that a list of boards stays a plain
/// list.
void print_to_standard_error(const std::function<void()>& print);

/// A line that rewrites itself on a terminal. A log gets it after ten seconds, and then ever more rarely.
class ProgressLine {
 public:
  explicit ProgressLine(const Console& console);
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine() { clear(); }

  void show(const std::string& text);
  /// Notes and warnings do this themselves.
  static void clear();

 private:
  using Clock = std::chrono::steady_clock;

  bool quiet_;
  bool on_terminal_;
  Clock::duration log_interval_ = std::chrono::seconds(10);
  Clock::time_point last_logged_ = Clock::now();
};

}  // namespace cli
