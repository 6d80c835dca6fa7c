// Finishes a caller's partial boards. They all fill the same squares, which become the first levels of one
// tree. Each board is then a node of that tree, and one compiled kernel serves them all.
#include "solver/completion.hpp"

#include <deque>

#include "edgematch/errors.hpp"
#include "exact/subtree_search.hpp"
#include "model/text.hpp"
#include "solver/board_lister.hpp"
#include "solver/dispatcher.hpp"

namespace edgematch::detail {
namespace {

/// One of the caller's partial boards, as a node of the tree.
struct Start {
  std::size_t index;
  Path path;
};

/// The problem with a board's pieces as further hints. Throws InputError if they do not fit.
CheckedProblem with_board(Problem problem, const Board& board, std::size_t index) {
  try {
    if (board.size() != problem.puzzle.size) throw InputError("its size is not the puzzle's");
    for (const Hint& hint : board.as_hints()) problem.puzzle.hints.push_back(hint);
    return CheckedProblem(problem);
  } catch (const InputError& error) {
    throw InputError(concat("partial board ", index, ": ", error.what()));
  }
}

Plan plan_for(const Problem& problem, const Board& first, PlanOptions options) {
  if (options.pruning == Pruning::look_ahead)
    throw InputError("partial boards are finished without a look-ahead: give one as hints instead");
  options.symmetry = Symmetry::none;
  options.pruning = Pruning::none;
  const CheckedProblem rest = with_board(problem, first, 0);
  Problem whole = problem;
  for (const Hint& hint : problem.region.empty() ? std::vector<Hint>{} : first.as_hints())
    whole.region.push_back(hint.square);
  CheckedProblem checked(whole);
  TreeSpec spec;
  std::copy_if(checked.open.begin(), checked.open.end(), std::back_inserter(spec.order),
               [&](Square square) { return first[square].has_value(); });
  spec.given = static_cast<int>(spec.order.size());
  if (spec.given == 0) throw InputError("partial board 0 has no piece beside the hints");
  for (const Square square : choose_tree(rest, options).order) spec.order.push_back(square);
  return {std::move(checked), std::move(spec), 0};
}

/// What the devices of one call share.
class Completer {
 public:
  Completer(DevicePool& pool, const Problem& problem, const Board& first, const BoardSource& source,
            const CompletionCallback& on_completion, const CompletionOptions& options)
      : pool_(pool),
        problem_(problem),
        source_(source),
        on_completion_(on_completion),
        options_(options),
        plan_(plan_for(problem, first, options.plan)),
        dispatcher_(pool, options.stop, options.time_limit),
        waiting_{start_of(first)},
        example_(waiting_.front().path) {}

  Result run() {
    dispatcher_.run(
        [&](Device& device, DeviceStatistics& statistics) { return make_worker(device, statistics); }, {});
    dispatcher_.conclude(result_, source_ended_ && delivered_ == read_);
    return result_;
  }

 private:
  class CompletionWorker;
  std::unique_ptr<Worker> make_worker(Device& device, DeviceStatistics& statistics);

  Start start_of(const Board& board) {
    Start start{read_++, {}};
    if (board.size() == plan_.problem.puzzle.size) {
      for (int level = 0; level < plan_.spec.given; ++level) {
        if (const auto& cell = board[plan_.spec.order[level]]; cell && cell->turns <= Turns{3})
          start.path.push_back(move_of(*cell));
      }
      if (std::ssize(start.path) == plan_.spec.given && plan_.tree.contains(start.path) &&
          adds_nothing(board, start.path))
        return start;
    }
    with_board(problem_, board, start.index);  // gives the reason, if the pieces are at fault
    throw InputError(concat("partial board ", start.index,
                            " uses an excluded piece, or fills other squares than board 0"));
  }

  [[nodiscard]] bool adds_nothing(const Board& board, const Path& path) const {
    const Board expected = plan_.symmetries.board(path);
    return std::equal(
        board.cells().begin(), board.cells().end(), expected.cells().begin(),
        [](const Board::Cell& cell, const Board::Cell& wanted) { return !cell || cell == wanted; });
  }

  /// Reads boards from the source until there are enough, or it ends.
  std::vector<Start> take(std::size_t most) {
    const auto guard = dispatcher_.lock();
    while (waiting_.size() < most && !source_ended_) {
      source_ended_ = true;  // stays so if the source throws
      if (const auto board = source_()) {
        waiting_.push_back(start_of(*board));
        source_ended_ = false;
      }
    }
    const auto end = waiting_.begin() + static_cast<std::ptrdiff_t>(std::min(most, waiting_.size()));
    std::vector<Start> starts(waiting_.begin(), end);
    waiting_.erase(waiting_.begin(), end);
    return starts;
  }

  void give_back(const std::vector<Start>& starts) {
    const auto guard = dispatcher_.lock();
    waiting_.insert(waiting_.begin(), starts.begin(), starts.end());
  }

  void deliver(const std::vector<Completion>& completions, DeviceStatistics& statistics) {
    for (const Completion& completion : completions) {
      if (closed_) break;
      ++delivered_;
      ++statistics.units;
      statistics.nodes += completion.nodes;
      result_.nodes += completion.nodes;
      result_.solutions += completion.solutions;
      closed_ = true;  // stays so if the callback throws
      closed_ = on_completion_(completion) == Next::stop;
    }
    if (closed_) dispatcher_.enough_found();
  }

  DevicePool& pool_;
  const Problem& problem_;
  const BoardSource& source_;
  const CompletionCallback& on_completion_;
  const CompletionOptions& options_;
  Plan plan_;
  Dispatcher dispatcher_;

  // Guarded by the dispatcher's lock.
  std::size_t read_ = 0;
  std::size_t delivered_ = 0;
  bool source_ended_ = false;
  bool closed_ = false;
  std::deque<Start> waiting_;
  Result result_;

  /// The first partial board. The kernels' self-test searches below it.
  Path example_;
};

class Completer::CompletionWorker : public Worker {
 public:
  CompletionWorker(Completer& completer, Device& device, DeviceStatistics& statistics)
      : completer_(completer),
        plan_(completer.plan_),
        statistics_(statistics),
        search_(device, {completer.pool_.sources,
                         plan_,
                         {.collect = completer.options_.boards_each > 0},
                         completer.pool_.tunings_for(device, plan_.tree),
                         completer.example_}) {
    completer.dispatcher_.start_clock();
  }

  bool take() override {
    starts_ = completer_.take(static_cast<std::size_t>(boards_));
    return !starts_.empty();
  }

  void run() override {
    std::vector<Path> roots;
    completions_.clear();
    for (const Start& start : starts_) {
      roots.push_back(start.path);
      completions_.push_back({.index = start.index});
    }
    const auto keep_boards = [&](const std::vector<Leaf>& leaves) {
      for (const Leaf& leaf : leaves) {
        auto& boards = completions_[leaf.subtree].boards;
        if (boards.size() < completer_.options_.boards_each)
          check_board(plan_.problem, boards.emplace_back(plan_.symmetries.board(leaf.path)));
      }
    };
    const auto keep_going = [&](std::uint64_t, Seconds) { return !completer_.dispatcher_.should_stop(); };
    const RunOutcome outcome = search_.run(std::move(roots), {keep_boards, keep_going});
    for (std::size_t i = 0; i < completions_.size(); ++i) {
      completions_[i].nodes = outcome.counts.subtrees[i].nodes;
      completions_[i].solutions = outcome.counts.subtrees[i].leaves;
    }
    finished_ = outcome.finished;
    const double growth =
        std::min(exact::completion_chunk_time / (outcome.busy + Seconds{1e-6}), exact::most_chunk_growth);
    boards_ = std::clamp(boards_ * growth, 1.0, double{TaskPool::most_subtrees});
  }

  bool record() override {
    search_.describe(statistics_);
    if (finished_) completer_.deliver(completions_, statistics_);
    return finished_;
  }

  void give_back() override { completer_.give_back(starts_); }

 private:
  Completer& completer_;
  const Plan& plan_;
  DeviceStatistics& statistics_;
  SubtreeSearch search_;
  /// How many partial boards to take next.
  double boards_ = exact::least_subtrees;
  std::vector<Start> starts_;
  std::vector<Completion> completions_;
  bool finished_ = false;
};

std::unique_ptr<Worker> Completer::make_worker(Device& device, DeviceStatistics& statistics) {
  return std::make_unique<CompletionWorker>(*this, device, statistics);
}

}  // namespace

Result run_completion(DevicePool& pool, const Problem& problem, const BoardSource& source,
                      const CompletionCallback& on_completion, const CompletionOptions& options) {
  const auto first = source();
  if (!first) return {};
  return Completer(pool, problem, *first, source, on_completion, options).run();
}

}  // namespace edgematch::detail
