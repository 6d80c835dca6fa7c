#include "solver/attempts.hpp"

#include "edgematch/errors.hpp"
#include "guided/host/attempt_beam.hpp"
#include "ledger/found_solutions.hpp"
#include "plan/cursor.hpp"

namespace edgematch::detail {
namespace {

// Efforts are in nodes and not in seconds, so that a seed gives the same board on every machine.

constexpr double first_beam_nodes = 1000;
/// The largest beams. Without many solutions, one is only a long shot. Beyond the second size a hunt on a
/// device is faster, but the caller may not allow one.
constexpr double most_nodes_of_long_shot = 1e4;
constexpr double most_nodes_before_hunt = 2.1e6;
constexpr double most_beam_nodes = 2e7;
/// A backtracker's node takes a small part of the time of a beam's.
constexpr double backtracked_per_beam_node = 8;
/// A tree that the host can walk about as soon as a device could start is walked this far. Others get less.
constexpr double most_backtracked_nodes = 2e6;
constexpr double most_backtracked_in_large_tree = 1e5;
/// Each is remembered, so that no later search shows it again.
constexpr std::size_t most_shown_boards = 10'000;

class Attempter {
 public:
  Attempter(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
            const BoardCallback& on_board)
      : problem_(problem),
        prospects_(problem),
        options_(options),
        on_board_(on_board),
        dispatcher_(pool, RunOptions::of(options)),
        spec_{.order = prospects_.order, .pin = {}, .merge_alike = true},
        tree_(problem, spec_),
        cursor_(tree_, {}),
        found_(problem),
        most_backtracked_(prospects_.nodes < WideReal(4 * most_backtracked_nodes)
                              ? most_backtracked_nodes
                              : most_backtracked_in_large_tree) {}

  Attempts run() && {
    dispatcher_.start_clock();
    // A beam cannot join halves.
    const double most_nodes = problem_.puzzle.match == Match::halves ? 0
                              : !prospects_.has_many_solutions()     ? most_nodes_of_long_shot
                              : options_.search == Search::automatic || !prospects_.is_endless()
                                  ? most_nodes_before_hunt
                                  : most_beam_nodes;
    for (double nodes = first_beam_nodes; !dispatcher_.should_stop();) {
      if (backtrack(backtracked_per_beam_node * nodes) || cursor_.at_end()) break;
      if (nodes > most_nodes && !may_backtrack()) break;
      if (nodes > most_nodes || !beam_finds_a_board(nodes)) {
        nodes *= 2;
      } else if (!prospects_.is_endless() || outcome_.shown.size() == most_shown_boards) {
        break;
      }
      report_progress();
    }
    conclude();
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] bool may_backtrack() const { return static_cast<double>(backtracked_) < most_backtracked_; }
  [[nodiscard]] std::uint64_t nodes() const { return backtracked_ + (beam_ ? beam_->nodes() : 0); }

  /// Goes on from where it was. Returns true if it finds a board: the exact search will then find more.
  bool backtrack(double nodes) {
    for (auto left = static_cast<std::uint64_t>(nodes); left > 0 && may_backtrack(); --left) {
      if (cursor_.depth() == tree_.depth()) {
        show(Symmetries(problem_, spec_).board(cursor_.path()), Search::exact);
        return true;
      }
      cursor_.step();
      if (cursor_.at_end()) break;
      ++backtracked_;
    }
    return false;
  }

  bool beam_finds_a_board(double nodes) {
    if (!beam_) beam_.emplace(problem_, options_.seed);
    const auto board = beam_->attempt(nodes, [&] { return dispatcher_.should_stop(); });
    return board && show(*board, Search::guided);
  }

  /// Returns true if the board is new.
  bool show(const Board& board, Search finder) {
    outcome_.result.search = finder;
    if (found_.add(board) != FoundSolutions::News::distinct) return false;
    outcome_.shown.push_back(board);
    if (on_board_(board) == Next::stop) dispatcher_.enough_found();
    return true;
  }

  void report_progress() {
    const Seconds elapsed = dispatcher_.elapsed();
    if (!options_.on_progress || !(elapsed >= last_report_ + options_.progress_interval)) return;
    last_report_ = elapsed;
    options_.on_progress(
        {0, nodes(), found_.solutions(), static_cast<double>(nodes()) / elapsed.count(), elapsed});
  }

  void conclude() {
    Result& result = outcome_.result;
    dispatcher_.conclude(result, cursor_.at_end());
    outcome_.is_over = cursor_.at_end() || dispatcher_.should_stop();
    result.solutions = found_.solutions();
    result.distinct = found_.distinct();
    result.nodes = cursor_.at_end() ? backtracked_ : nodes();
    if (result.search == Search::guided) result.busy = 0;
  }

  const CheckedProblem& problem_;
  Prospects prospects_;
  const SearchOptions& options_;
  const BoardCallback& on_board_;
  Dispatcher dispatcher_;
  TreeSpec spec_;
  Tree tree_;
  Cursor cursor_;
  FoundSolutions found_;
  double most_backtracked_;
  std::uint64_t backtracked_ = 0;
  std::optional<AttemptBeam> beam_;
  Seconds last_report_{};
  Attempts outcome_;
};

}  // namespace

Prospects::Prospects(const CheckedProblem& problem) {
  const OrderSearch search(problem);
  order = search.best_orders().front();
  nodes = search.nodes(order);
  solutions = search.solutions();
}

Attempts run_attempts(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                      const BoardCallback& on_board) {
  return Attempter(pool, problem, options, on_board).run();
}

SolutionAttempt attempt_solution(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options) {
  if (options.width || options.shard.count != 1 || options.strategy != Strategy{} ||
      options.recipe != Recipe{} || !options.guidance.empty())
    return {};
  Problem problem(puzzle);
  problem.excluded = options.excluded;
  std::optional<CheckedProblem> solvable;
  try {
    solvable.emplace(problem);
  } catch (const InputError&) {
    // Its colours do not pair up.
    return {};
  }
  SearchOptions own{.stop = options.stop, .seed = options.seed, .search = Search::automatic};
  if (options.time_limit) own.time_limit = *options.time_limit / 2;
  const Attempts attempts = run_attempts(pool, *solvable, own, [](const Board&) { return Next::stop; });
  return {attempts.shown.empty() ? std::nullopt : std::optional(attempts.shown.front()),
          attempts.result.seconds};
}

}  // namespace edgematch::detail
