// The verbs count and solve.
#include <algorithm>
#include <iostream>
#include <mutex>
#include <utility>

#include "inputs.hpp"
#include "interrupt.hpp"
#include "output.hpp"

namespace cli {
namespace {

using namespace edgematch;

/// Prints boards as they come, so that any number of them takes constant memory, and then the counts.
class Report {
 public:
  Report(const Arguments& arguments, const Problem& problem, bool lists_boards)
      : arguments_(arguments), problem_(problem), lists_boards_(lists_boards), line_(arguments) {
    if (problem.region.empty()) return;
    const auto& region = problem.region;
    const auto [top, bottom] = std::minmax_element(region.begin(), region.end());
    const auto [left, right] = std::minmax_element(region.begin(), region.end(),
                                                   [](Square a, Square b) { return a.column < b.column; });
    box_ = rectangle({top->row, left->column}, {bottom->row, right->column});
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
    if (arguments_.json) {
      std::cout << (boards_ == 0 ? "{\"boards\":[\n" : ",\n")
                << dumped(board_json(problem_.puzzle, box_.empty() ? board : cropped(board)));
    } else if (box_.empty()) {
      print_board(problem_.puzzle, board);
    } else {
      std::string line;
      for (const std::string& cell : cells_of(board, box_)) line += cell + ' ';
      line.back() = '\n';
      std::cout << line;
    }
    ++boards_;
    if (!std::cout) throw StorageError("cannot write to standard output");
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
             .seconds = latest_.elapsed});
  }

  /// Keeps what is already printed valid JSON.
  void fail(const std::string& reason) {
    const std::lock_guard lock(mutex_);
    if (arguments_.json && boards_ > 0) close_json({{"status", "stopped"}, {"error", reason}});
  }

 private:
  [[nodiscard]] Board cropped(const Board& board) const {
    const Square origin = box_.front();
    Board part({box_.back().column - origin.column + 1, box_.back().row - origin.row + 1});
    for (const Square square : box_)
      part[{square.row - origin.row, square.column - origin.column}] = board[square];
    return part;
  }

  void close_json(const Json& rest) const {
    std::cout << (!lists_boards_ ? "{"
                  : boards_ == 0 ? "{\"boards\":[],"
                                 : "\n],")
              << dumped(rest).substr(1) << std::endl;
  }

  void print(const Result& result) {
    line_.clear();
    if (std::exchange(printed_, true)) return;
    constexpr std::array reasons{"", "time limit", "signal", "limit of boards"};
    const std::string reason = reasons.at(static_cast<std::size_t>(result.status));
    if (arguments_.json) {
      Json json = counts_json(result);
      if (!result.complete()) json["stopped_by"] = reason;
      json["devices"] = statistics_json(result.devices);
      close_json(json);
      return;
    }
    // A list of blocks stays a plain list, so its counts go to standard error.
    auto* const out = std::cout.rdbuf();
    if (lists_boards_ && !box_.empty()) std::cout.flush().rdbuf(std::cerr.rdbuf());
    const bool partial = !arguments_.units.empty() || !arguments_.shard.empty();
    std::cout << "status     " << (result.complete() ? "complete" : "stopped by the " + reason)
              << (partial ? ", for the chosen units" : "") << '\n';
    print_counts(result);
    print_statistics(result.devices);
    const auto state = std::cout.flush().rdstate();
    std::cout.rdbuf(out);
    std::cout.setstate(state);
  }

  const Arguments& arguments_;
  const Problem& problem_;
  bool lists_boards_;
  /// The rectangle around the region. Empty for a whole board.
  std::vector<Square> box_;
  std::mutex mutex_;
  ProgressLine line_;
  Progress latest_;
  std::uint64_t boards_ = 0;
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

  Solver solver = solver_of(arguments);
  std::uint64_t boards = 0;
  const auto on_board = [&](const Board& board) {
    report.board(board);
    return ++boards < *most_boards ? Next::more : Next::stop;
  };
  Result result;
  try {
    result = most_boards ? solver.solve(problem, on_board, options) : solver.count(problem, options);
  } catch (const Error& error) {
    report.fail(error.what());
    throw;
  }
  report.finish(result);
  if (!arguments.plot.empty() && result.complete()) {
    write_output(arguments.plot,
                 plot_depths_svg(problem.puzzle.name, estimate(problem, {.plan = options.plan}),
                                 result.nodes_by_depth));
  }
  return result.complete() || result.status == Status::enough_found ? finished : stopped_early;
}

}  // namespace

ExitStatus run_count(const Arguments& arguments) { return search(arguments, std::nullopt); }

ExitStatus run_solve(const Arguments& arguments) {
  if (arguments.limit == 0U) throw InputError("--limit must be at least 1");
  return search(arguments, arguments.all ? UINT64_MAX : arguments.limit.value_or(1));
}

}  // namespace cli
