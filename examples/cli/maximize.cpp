#include <iostream>
#include <mutex>
#include <utility>

#include "inputs.hpp"
#include "interrupt.hpp"
#include "standings.hpp"

namespace cli {
namespace {

using namespace edgematch;

/// Shows each better board as it comes, on standard error, and then the result.
class Report {
 public:
  Report(const Arguments& arguments, const Puzzle& puzzle)
      : arguments_(arguments), puzzle_(puzzle), line_(arguments) {}

  void progress(const MaximizeProgress& now) {
    const std::lock_guard lock(mutex_);
    so_far_.seconds = now.elapsed;
    const double rate = now.elapsed > Seconds{} ? now.nodes.to_double() / now.elapsed.count() : 0;
    line_.show("best " + std::to_string(static_cast<int>(now.score)) + ", " + with_prefix(rate) +
               "nodes/s, " + duration_text(now.elapsed));
  }

  void warn(const std::string& message) {
    const std::lock_guard lock(mutex_);
    line_.clear();
    std::cerr << "edgematch: warning: " << message << '\n';
  }

  void improvement(const Board& board, Score score) {
    const std::lock_guard lock(mutex_);
    so_far_.score = score;
    so_far_.perfect = Score{verify(puzzle_, board).joins};
    so_far_.boards = {board};
    line_.clear();
    const auto url = viewer_url(puzzle_, board);
    note(arguments_, "score " + std::to_string(static_cast<int>(score)) + " after " +
                         duration_text(so_far_.seconds) + (url ? ": " + *url : ""));
  }

  void finish(const MaximizeResult& result) {
    const std::lock_guard lock(mutex_);
    print(result, "");
  }

  /// For a search that cannot be waited for.
  ExitStatus abandon() {
    if (!mutex_.try_lock() || so_far_.boards.empty()) return stopped_early;
    so_far_.ending = MaximizeResult::Ending::cancelled;
    print(so_far_, "");
    return finished;
  }

  /// A failure must not cost the user the best board.
  void fail(const std::string& error) {
    const std::lock_guard lock(mutex_);
    if (!so_far_.boards.empty()) print(so_far_, error);
  }

 private:
  void print(const MaximizeResult& result, const std::string& error) {
    line_.clear();
    if (std::exchange(printed_, true)) return;
    constexpr std::array endings{"perfect board", "target", "time limit", "signal"};
    const std::string ending = error.empty() ? endings.at(static_cast<std::size_t>(result.ending)) : "error";
    if (arguments_.json) {
      Json json = standings_json(puzzle_, result);
      json["stopped_by"] = ending;
      if (!error.empty()) json["error"] = error;
      json["seconds"] = result.seconds.count();
      json["strategy"] = Json::parse(format_strategy(result.strategy));
      json["devices"] = statistics_json(result.devices);
      print_json(json);
    } else {
      print_standings(arguments_, puzzle_, result);
      std::cout << "time       " << duration_text(result.seconds) << ", stopped by the " << ending << '\n';
      print_statistics(result.devices);
    }
    std::cout.flush();
  }

  const Arguments& arguments_;
  const Puzzle& puzzle_;
  std::mutex mutex_;
  ProgressLine line_;
  MaximizeResult so_far_;
  bool printed_ = false;
};

}  // namespace

ExitStatus run_maximize(const Arguments& arguments) {
  const Puzzle puzzle = puzzle_of(arguments, Fillable::optional);
  MaximizeOptions options = maximize_options_of(arguments, puzzle);
  if (arguments.print_strategy) {
    std::cout << format_strategy(solver_of(arguments).derive_strategy(puzzle, options));
    return finished;
  }
  Report report(arguments, puzzle);
  options.on_improvement = [&](const Board& board, Score score) { report.improvement(board, score); };
  options.on_progress = [&](const MaximizeProgress& now) { report.progress(now); };
  options.on_warning = [&](const std::string& message) { report.warn(message); };
  const Interrupt interrupt([&] { return report.abandon(); });
  options.stop = interrupt.token();
  try {
    report.finish(solver_of(arguments).maximize(puzzle, options));
  } catch (const std::exception& error) {
    report.fail(reason_of(error));
    throw;
  }
  return finished;
}

}  // namespace cli
