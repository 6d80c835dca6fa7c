// The verbs count and solve.
#include <future>
#include <iostream>
#include <mutex>
#include <utility>

#include "board_stream.hpp"
#include "inputs.hpp"
#include "interrupt.hpp"

namespace cli {
namespace {

using namespace edgematch;

/// Prints progress and boards as they come, and then the counts and the plot.
class Report {
 public:
  Report(const Arguments& arguments, const Problem& problem, bool lists_boards)
      : arguments_(arguments),
        problem_(problem),
        lists_boards_(lists_boards),
        line_(arguments),
        boards_(arguments, BoardStream::Style::picture) {}

  /// The estimate is made beside the search, since after a signal there is no time for it.
  void prepare_plot(const PlanOptions& plan) {
    const std::lock_guard lock(mutex_);
    estimate_ = std::async(std::launch::async, [this, plan] { return estimate(problem_, {.plan = plan}); });
  }

  void progress(const Progress& now) {
    const std::lock_guard lock(mutex_);
    latest_ = now;
    std::cout.flush();
    line_.show(percent(now.share_done) + " done, " + with_prefix(now.nodes_per_second) + "nodes/s, " +
               (now.time_left ? duration_text(*now.time_left) + " left, " : "") + with_commas(now.solutions) +
               " solutions");
  }

  void warn(const std::string& message) {
    const std::lock_guard lock(mutex_);
    line_.clear();
    std::cerr << "edgematch: warning: " << message << '\n';
  }

  void board(const Board& board) {
    const std::lock_guard lock(mutex_);
    line_.clear();
    boards_.print(problem_.puzzle, problem_.region, board);
    // A ledger keeps the boards, so then the search is still worth finishing.
    if (!std::cout && arguments_.ledger.empty()) throw StorageError("cannot write to standard output");
  }

  void finish(const Result& result) {
    const std::lock_guard lock(mutex_);
    print(result);
  }

  /// For a search that cannot be waited for.
  void abandon() {
    if (mutex_.try_lock())
      print({.status = Status::cancelled,
             .solutions = latest_.solutions,
             .nodes = latest_.nodes,
             .seconds = latest_.elapsed,
             .whole = false});
  }

  void fail(const std::exception& error) {
    const std::lock_guard lock(mutex_);
    boards_.fail(error);
  }

 private:
  void print(const Result& result) {
    line_.clear();
    if (std::exchange(printed_, true)) return;
    constexpr std::array reasons{"", "time limit", "signal", "limit of boards"};
    const std::string reason = reasons.at(static_cast<std::size_t>(result.status));
    if (arguments_.json) {
      Json json = counts_json(result);
      if (!result.complete()) json["stopped_by"] = reason;
      json["devices"] = statistics_json(result.devices);
      if (estimate_.valid() && is_for_json(arguments_, arguments_.plot)) json["plot"] = take_plot(result);
      lists_boards_ ? boards_.close_json(json) : print_json(json);
    } else {
      print_text(result, reason);
    }
    // The counts go first, so that a plot that cannot be written does not cost them.
    std::cout.flush();
    if (estimate_.valid()) write_output(arguments_.plot, take_plot(result));
    std::cout.flush();
  }

  std::string take_plot(const Result& result) {
    return plot_depths_svg(problem_.puzzle.name + (result.whole ? "" : " (measured in part)"),
                           estimate_.get(), result.nodes_by_depth);
  }

  void print_text(const Result& result, const std::string& reason) const {
    // A list of blocks stays a plain list, so its counts go to standard error.
    auto* const out = std::cout.rdbuf();
    const auto earlier_state = std::cout.flush().rdstate();
    if (lists_boards_ && !problem_.region.empty()) std::cout.rdbuf(std::cerr.rdbuf());
    const bool partial = !arguments_.units.empty() || !arguments_.shard.empty();
    std::cout << "status     " << (result.complete() ? "complete" : "stopped by the " + reason)
              << (partial ? ", for the chosen units" : "") << '\n';
    print_counts(result);
    print_statistics(result.devices);
    const auto state = std::cout.flush().rdstate();
    std::cout.rdbuf(out);
    std::cout.setstate(earlier_state | state);
  }

  const Arguments& arguments_;
  const Problem& problem_;
  bool lists_boards_;
  std::future<Estimate> estimate_;
  std::mutex mutex_;
  ProgressLine line_;
  Progress latest_;
  BoardStream boards_;
  bool printed_ = false;
};

/// Counts if `most_boards` is empty.
ExitStatus search(const Arguments& arguments, std::optional<std::uint64_t> most_boards) {
  const Problem problem = problem_of(arguments);
  Report report(arguments, problem, most_boards.has_value());
  SearchOptions options{.plan = plan_of(arguments),
                        .units = units_of(arguments),
                        .shard = shard_of(arguments),
                        .ledger = arguments.ledger,
                        .by_depth = arguments.by_depth || !arguments.plot.empty(),
                        .audit = arguments.audit,
                        .seed = Seed{arguments.seed},
                        .on_progress = [&](const Progress& now) { report.progress(now); },
                        .on_warning = [&](const std::string& message) { report.warn(message); }};
  if (arguments.time_limit) options.time_limit = Seconds{*arguments.time_limit};
  const Interrupt interrupt([&] {
    report.abandon();
    return stopped_early;
  });
  options.stop = interrupt.token();
  if (!arguments.plot.empty()) report.prepare_plot(options.plan);

  Solver solver = solver_of(arguments);
  std::uint64_t boards = 0;
  const auto on_board = [&](const Board& board) {
    report.board(board);
    return ++boards < *most_boards ? Next::more : Next::stop;
  };
  Result result;
  try {
    result = most_boards ? solver.solve(problem, on_board, options) : solver.count(problem, options);
  } catch (const std::exception& error) {
    report.fail(error);
    throw;
  }
  report.finish(result);
  return result.complete() || result.status == Status::enough_found ? finished : stopped_early;
}

}  // namespace

ExitStatus run_count(const Arguments& arguments) { return search(arguments, std::nullopt); }

ExitStatus run_solve(const Arguments& arguments) {
  if (arguments.limit == 0U) throw InputError("--limit must be at least 1");
  return search(arguments, arguments.all ? UINT64_MAX : arguments.limit.value_or(1));
}

}  // namespace cli
