#include "search.hpp"

#include <future>
#include <iostream>
#include <mutex>
#include <utility>

#include "board_stream.hpp"
#include "interrupt.hpp"
#include "system.hpp"
#include "text_results.hpp"

namespace cli {

using namespace edgematch;

namespace {

/// Prints progress and boards as they come, and then the counts and the plot.
class Report {
 public:
  Report(const SearchArguments& options, const Problem& problem, bool lists_boards)
      : options_(options),
        problem_(problem),
        lists_boards_(lists_boards),
        line_(options),
        boards_(options, BoardStream::Style::picture) {}

  /// The estimate is made beside the search, since after a signal there is no time for it.
  void prepare_plot(const PlanOptions& plan) {
    const std::lock_guard lock(mutex_);
    estimate_ = std::async(std::launch::async, [this, plan] { return estimate(problem_, {.plan = plan}); });
  }

  void progress(const Progress& now) {
    const std::lock_guard lock(mutex_);
    latest_ = now;
    ProgressLine::clear();
    boards_.flush();
    if (now.hunt) {
      const auto wait = now.hunt->time_to_solution;
      line_.show(
          pass_text(now.hunt->width, now.share_done) + ", " + with_prefix(now.nodes_per_second) + "nodes/s" +
          (wait ? ", chance so far " + percent(now.hunt->chance) + ", expect one in " + duration_text(*wait)
                : ""));
      return;
    }
    line_.show(percent(now.share_done) + " done, " + with_prefix(now.nodes_per_second) + "nodes/s, " +
               (now.time_left ? duration_text(*now.time_left) + " left, " : "") + with_commas(now.solutions) +
               " solutions");
  }

  void warn(const std::string& message) {
    const std::lock_guard lock(mutex_);
    boards_.flush();
    Console::warn(message);
  }

  void board(const Board& board) {
    const std::lock_guard lock(mutex_);
    ProgressLine::clear();
    boards_.print(problem_.puzzle, problem_.region, board);
    expect_output();
  }

  void blocks(const BoardBatch& batch, std::size_t most) {
    const std::lock_guard lock(mutex_);
    ProgressLine::clear();
    boards_.print(problem_, batch, most);
    expect_output();
  }

  void finish(const Result& result) {
    const std::lock_guard lock(mutex_);
    print(result);
  }

  /// Prints the latest counts, when a signal has come and the search does not stop in time.
  void abandon() {
    if (mutex_.try_lock())
      print({.status = Status::cancelled,
             .solutions = latest_.solutions,
             .nodes = latest_.nodes,
             .seconds = latest_.elapsed,
             .whole = false,
             .search = latest_.hunt ? Search::guided : Search::exact});
  }

  void fail(const std::exception& error) {
    const std::lock_guard lock(mutex_);
    boards_.fail(error);
  }

 private:
  /// A ledger keeps the boards, so then the search is still worth finishing.
  void expect_output() const {
    if (boards_.has_failed() && !options_.values.has("ledger"))
      throw StorageError("cannot write to standard output");
  }

  void print(const Result& result) {
    ProgressLine::clear();
    if (std::exchange(printed_, true)) return;
    boards_.flush();
    const bool plots = estimate_.valid() || (result.tally && !options_.plot.empty());
    const bool plot_is_in_json = options_.is_for_json(options_.plot);
    if (options_.json) {
      Json json = Json::parse(format_json(result));
      if (plots && plot_is_in_json) json["plot"] = take_plot(result);
      lists_boards_ ? boards_.close_json(json) : print_json(json);
    } else if (lists_boards_ && !problem_.region.empty()) {
      print_to_standard_error([&] { print_text(result); });
    } else {
      print_text(result);
    }
    // The counts go first, so that a plot that cannot be written does not cost them.
    std::cout.flush();
    if (plots && !plot_is_in_json) write_output(options_.plot, take_plot(result));
    if (result.tally && !options_.tally_weights.empty())
      write_output(options_.tally_weights,
                   format_weights(weights_from_tally(problem_.puzzle, *result.tally)));
    std::cout.flush();
  }

  std::string take_plot(const Result& result) {
    const std::string title = problem_.puzzle.name + (result.whole ? "" : " (measured in part)");
    return result.tally ? plot_tally_svg(title, *result.tally)
                        : plot_depths_svg(title, estimate_.get(), result.nodes_by_depth);
  }

  void print_text(const Result& result) const {
    const bool partial = options_.values.has("units") || options_.values.has("shard");
    std::cout << "status     "
              << (result.complete() ? "complete" : "stopped by the " + std::string(stopped_by(result.status)))
              << (partial ? ", for the chosen units" : "")
              << (options_.starts_file.empty() ? "" : ", from these starts") << '\n';
    if (result.search == Search::guided) std::cout << "search     guided\n";
    if (result.states) std::cout << "states     " << with_commas(*result.states) << ", merged on the host\n";
    print_counts(result);
    print_statistics(result.devices);
  }

  const SearchArguments& options_;
  const Problem& problem_;
  bool lists_boards_;
  std::future<Estimate> estimate_;
  std::mutex mutex_;
  ProgressLine line_;
  Progress latest_;
  BoardStream boards_;
  bool printed_ = false;
};

}  // namespace

void SearchArguments::add_to(CommandLine& line) {
  add_puzzle_to(line);
  line.offer<Problem>();
  line.offer({}, SearchOptions{.search = Search::automatic});
  line.offer<SolverOptions>();
  line.output_file("--plot", plot, "FILE.svg",
                   "Plot the tally, or else nodes by depth beside their estimates");
}

ExitStatus run_search(const SearchArguments& options, const std::optional<Wanted>& wanted) {
  const Puzzle as_read = options.puzzle(Fillable::required);
  const Problem problem = options.problem_of(as_read);
  Report report(options, problem, wanted.has_value());
  auto search = options.values.read(
      SearchOptions{.on_progress = [&](const Progress& now) { report.progress(now); },
                    .on_warning = [&](const std::string& message) { report.warn(message); },
                    .search = Search::automatic});
  search.guidance = options.guidance(as_read);
  search.tally = search.tally || !options.tally_weights.empty();
  const bool asks_for_hunt = search.search == Search::guided || search.width || !search.guidance.empty();
  // A hunt finds the first board sooner, but never the last.
  if (wanted && wanted->most_boards == UINT64_MAX && search.search == Search::automatic && !asks_for_hunt)
    search.search = Search::exact;
  const Interrupt interrupt([&] {
    report.abandon();
    return stopped_early;
  });
  search.stop = interrupt.token();
  if (!options.plot.empty() && !search.tally) {
    if (asks_for_hunt) throw InputError("--plot is for the exact search");
    search.search = Search::exact;
    search.by_depth = true;
    report.prepare_plot(search.plan);
  }

  Solver solver = options.solver();
  std::uint64_t boards = 0;
  const auto on_board = [&](const Board& board) {
    report.board(board);
    return ++boards < wanted->most_boards ? Next::more : Next::stop;
  };
  const auto on_blocks = [&](const BoardBatch& batch) {
    const std::size_t most = std::min<std::uint64_t>(batch.size(), wanted->most_boards - boards);
    report.blocks(batch, most);
    return (boards += most) < wanted->most_boards ? Next::more : Next::stop;
  };
  Result result;
  try {
    if (!wanted) {
      result = solver.count(problem, search);
    } else if (wanted->sample) {
      result = solver.sample(problem, *wanted->sample, on_board, search);
    } else if (!problem.region.empty()) {
      result = solver.list(problem, on_blocks, search);
    } else {
      result = solver.solve(problem, on_board, search);
    }
  } catch (const std::exception& error) {
    report.fail(error);
    throw;
  }
  report.finish(result);
  const bool is_over =
      result.status == Status::enough_found || (result.status == Status::width && boards > 0);
  return result.complete() || is_over ? finished : stopped_early;
}

}  // namespace cli
