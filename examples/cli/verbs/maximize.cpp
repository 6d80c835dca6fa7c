#include <iostream>
#include <mutex>
#include <utility>

#include "board_list.hpp"
#include "interrupt.hpp"
#include "puzzle_arguments.hpp"
#include "system.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct MaximizeArguments : PuzzleArguments {
  bool print_strategy = false;
  std::string from;
  std::string output;
};

/// Shows each better board as it comes, on standard error, and then the result.
class ScoreReport {
 public:
  ScoreReport(const MaximizeArguments& options, const Puzzle& puzzle, Goal goal)
      : options_(options), puzzle_(puzzle), line_(options) {
    so_far_.goal = goal;
    if (options.values.has("keep-boards")) kept_.emplace(options, puzzle, options.output, "kept_boards");
  }

  void progress(const MaximizeProgress& now) {
    const std::lock_guard lock(mutex_);
    so_far_.seconds = now.elapsed;
    if (kept_) {
      ProgressLine::clear();
      kept_->flush();
    }
    const double rate = now.elapsed > Seconds{} ? now.nodes.to_double() / now.elapsed.count() : 0;
    const std::string work = now.is_proof           ? percent(now.share_done) + " of a proof"
                             : now.width == Width{} ? "preparing"
                                                    : pass_text(now.width, now.share_done);
    // A series' last pass is meant to outlast the time limit.
    const bool ends_with_pass = now.is_proof || options_.values.has("width");
    line_.show("best " + achievement(now.score, now.placed) + ", " + work + ", " +
               with_prefix(now.nodes.to_double()) + "nodes, " + with_prefix(rate) + "nodes/s, " +
               duration_text(now.elapsed) +
               (now.time_left && ends_with_pass ? ", " + duration_text(*now.time_left) + " left" : "") +
               (now.time_to_target ? ", " + forecast_text(now.target, *now.time_to_target) : ""));
  }

  void warn(const std::string& message) {
    const std::lock_guard lock(mutex_);
    Console::warn(message);
  }

  void improvement(const Board& board, Score score) {
    const std::lock_guard lock(mutex_);
    so_far_.score = score;
    const Verdict verdict = verify(puzzle_, board);
    so_far_.perfect = Score{verdict.joins};
    so_far_.placed = Placed{verdict.placed};
    so_far_.boards = {board};
    // A log keeps every board. On a terminal their URLs would push all else out of sight.
    const auto url = is_terminal(Stream::error) ? std::nullopt : viewer_url(puzzle_, board);
    options_.note(achievement(score, so_far_.placed) + " after " + duration_text(so_far_.seconds) +
                  (url ? ": " + *url : ""));
    if (!is_standard_output(options_.output)) write_best(board);
  }

  void keep(const Board& board) {
    const std::lock_guard lock(mutex_);
    kept_.value().add(board);
    ++so_far_.kept;
  }

  void finish(const MaximizeResult& result) {
    const std::lock_guard lock(mutex_);
    print(result, "");
  }

  /// Prints the best board so far, when a signal has come and the search does not stop in time.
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
  [[nodiscard]] std::string achievement(Score score, Placed placed) const {
    return (so_far_.goal == Goal::joins ? "" : std::to_string(static_cast<int>(placed)) + " pieces, ") +
           "score " + std::to_string(static_cast<int>(score));
  }

  void print(const MaximizeResult& result, const std::string& error) {
    ProgressLine::clear();
    if (std::exchange(printed_, true)) return;
    if (options_.json) {
      Json json = Json::parse(format_json(result, puzzle_));
      if (!error.empty()) json.update({{"stopped_by", "error"}, {"error", error}});
      kept_ ? kept_->close_json(json) : print_json(json);
    } else if (kept_) {
      kept_->close_text([&] { print_text(result, error); });
    } else if (!options_.output.empty() && is_standard_output(options_.output)) {
      print_to_standard_error([&] { print_text(result, error); });
    } else {
      print_text(result, error);
    }
    std::cout.flush();
    if (error.empty() && !options_.is_for_json(options_.output)) write_best(result.boards.front());
    std::cout.flush();
  }

  void print_text(const MaximizeResult& result, const std::string& error) const {
    print_standings(puzzle_, result, options_.values.read<SearchOptions>().by_depth, result.optimal);
    if (kept_) std::cout << "kept       " << with_commas(result.kept) << '\n';
    std::cout << "time       " << duration_text(result.seconds) << ", stopped by the "
              << (error.empty() ? stopped_by(result.ending) : "error") << '\n';
    if (result.time_to_target)
      std::cout << "forecast   " << forecast_text(result.target, *result.time_to_target) << '\n';
    print_statistics(result.devices);
  }

  void write_best(const Board& board) const {
    if (kept_ || options_.output.empty()) return;
    std::string line;
    BoardWriter(puzzle_).append_line(board, line);
    write_output(options_.output, line);
  }

  const MaximizeArguments& options_;
  const Puzzle& puzzle_;
  std::mutex mutex_;
  ProgressLine line_;
  MaximizeResult so_far_;
  std::optional<BoardList> kept_;
  bool printed_ = false;
};

ExitStatus run_maximize(const MaximizeArguments& options) {
  const Puzzle as_read = options.puzzle(Fillable::optional);
  const Puzzle puzzle = options.problem_of(as_read).puzzle;
  MaximizeOptions search = options.maximize_options(as_read);
  if (!options.from.empty()) search.from = options.board(options.from, as_read);
  if (options.print_strategy) {
    Waiting waiting(options, "searching one narrow pass");
    const Strategy strategy = options.solver().derive_strategy(puzzle, search);
    waiting.end();
    std::cout << format_strategy(strategy);
    return finished;
  }
  ScoreReport report(options, puzzle, search.goal);
  search.on_improvement = [&](const Board& board, Score score) { report.improvement(board, score); };
  search.on_kept = [&](const Board& board, Score) { report.keep(board); };
  search.on_progress = [&](const MaximizeProgress& now) { report.progress(now); };
  search.on_warning = [&](const std::string& message) { report.warn(message); };
  const Interrupt interrupt([&] { return report.abandon(); });
  search.stop = interrupt.token();
  try {
    report.finish(options.solver().maximize(puzzle, search));
  } catch (const std::exception& error) {
    report.fail(reason_of(error));
    throw;
  }
  return finished;
}

}  // namespace

void add_maximize(CommandLine& line) {
  MaximizeArguments& options =
      line.verb("maximize", run_maximize, "Find the best board that time allows",
                "maximize e2.json --time-limit 600 --ledger best.ledger\n  edgematch maximize e2.json --from "
                "board.txt --region A1:D4\n  edgematch maximize e2.json --target 466 "
                "--print-strategy > strategy.json");
  line.flag("--print-strategy", options.print_strategy,
            "Print the strategy, to edit and pass back, and stop");
  options.add_puzzle_to(line);
  line.text("--from", options.from, "BOARD", "Improve this whole or partial board (a file or a viewer URL)");
  line.output_file("-o,--output", options.output, "FILE",
                   "Write the best board or, with --keep, those boards, one to a line")
      .excludes("--print-strategy");
  line.offer<MaximizeOptions>();
  options.add_guidance_to(line);
  line.option("--keep").remark("It counts pieces if the goal does");
  line.option("--region").remark("The rest stays as it is, and the search tries to prove its result");
  line.option("--time-limit").remark("Default: 60, or none with a target or a width");
  line.option("--target").remark("It counts pieces if the goal does");
  line.offer("order");
  line.offer("by-depth");
  line.offer<SolverOptions>();
  line.uses_files([&](NamedFiles& files) { files.reads("--from", options.from); });
}

}  // namespace cli
