// One call of `maximize`. If a solution seems within reach, the exact search has the first try. Then each
// device runs stint after stint, and every better board goes to the ledger at once.
#include "solver/maximize.hpp"

#include "edgematch/errors.hpp"
#include "exact/subtree_search.hpp"
#include "model/fillable.hpp"
#include "model/text.hpp"
#include "plan/unit_selection.hpp"
#include "solver/count.hpp"
#include "solver/dispatcher.hpp"
#include "solver/score_search.hpp"

namespace edgematch::detail {
namespace {

// What a search with a target and no time limit plans for.
constexpr Seconds open_horizon{3600};
// How long `derive_strategy` lets rounds correct the forecasts.
constexpr Seconds strategy_trial{4};

std::optional<Seconds> time_limit_of(const MaximizeOptions& options) {
  if (options.time_limit && !(options.time_limit->count() >= 0))
    throw InputError("the time limit must not be negative");
  return options.time_limit || options.target ? options.time_limit : MaximizeOptions::default_time_limit;
}

ScoreTarget score_target_of(std::span<const Device> devices, const Puzzle& puzzle,
                            const MaximizeOptions& options) {
  static_cast<void>(UnitSelection({}, options.shard));  // throws for a shard that does not exist
  ScoreTarget wanted_score;
  const Seconds horizon = std::min(time_limit_of(options).value_or(open_horizon), Seconds{1e9});
  for (const Device& device : devices)
    wanted_score.steps += guessed_rate(device.traits().info) * horizon.count();
  if (!options.target) return wanted_score;
  const int joins = static_cast<int>(perfect_score(puzzle.size));
  const int target = static_cast<int>(*options.target);
  if (target < 0 || target > joins)
    throw InputError(concat("the target is ", target, ", but a ", to_string(puzzle.size),
                            " board scores from 0 to ", joins));
  wanted_score.target_breaks = joins - target;
  return wanted_score;
}

/// What the devices of one call share.
class Maximizer {
 public:
  Maximizer(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options)
      : pool_(pool),
        options_(options),
        problem_(puzzle, Goal::best_board),
        wanted_score_(score_target_of(pool.devices, puzzle, options)),
        plan_(problem_, options.strategy, wanted_score_),
        time_limit_(time_limit_of(options)),
        best_(puzzle),
        strategy_(plan_.first_strategy(wanted_score_)),
        next_stint_(options.shard.index - 1) {
    if (pool.tuning.kernel != Kernel::automatic && pool.tuning.kernel != Kernel::walk)
      throw InputError(
          concat("a best-score search uses the walk kernel, not ", to_string(pool.tuning.kernel)));
  }

  MaximizeResult run() {
    // Before the ledger, so that pieces that cannot fill the board leave no file behind.
    Random random = stream_of({options_.seed, next_stint_});
    Board first = finish_board(plan_.score_tree, {}, guided::first_board_width, random);
    MaximizeResult result;
    run_and_pause(ledger_, [&] {
      resume();
      if (standings().boards.empty()) keep_unsearched(std::move(first));
      if (!is_satisfied() && exact_search_may_finish()) try_exact_search(result);
      run_stints(result);
    });

    static_cast<Standings&>(result) = standings();
    result.nodes_by_depth.resize(problem_.open.size());
    result.strategy = strategy_;
    using Ending = MaximizeResult::Ending;
    result.ending = result.score == result.perfect   ? Ending::perfect
                    : is_satisfied()                 ? Ending::target
                    : options_.stop.stop_requested() ? Ending::cancelled
                                                     : Ending::time_limit;
    return result;
  }

 private:
  class StintWorker;
  std::unique_ptr<Worker> make_worker(Dispatcher& dispatcher, Device& device, DeviceStatistics& statistics);

  [[nodiscard]] const Standings& standings() const { return best_.standings(); }
  [[nodiscard]] bool is_satisfied() const {
    return standings().score >= options_.target.value_or(standings().perfect);
  }

  void record(const std::string& text) {
    if (ledger_) ledger_->append(text);
  }

  void resume() {
    if (options_.ledger.empty()) return;
    ledger_ = std::make_unique<LedgerFile>(options_.ledger, LedgerFile::Access::append);
    const auto recorded = read_score_header(*ledger_);
    if (!recorded) {
      record(encode_score_header(problem_.puzzle));
      return;
    }
    if (const auto reason = difference(*recorded, problem_.puzzle); !reason.empty())
      throw InputError(concat(ledger_->path().string(), ": this is the ledger of ", reason));
    const auto on_claim = [&](StintId id) {
      const std::uint64_t step = options_.shard.count;
      if (id.seed == options_.seed && id.number >= next_stint_)
        next_stint_ += ((id.number - next_stint_) / step + 1) * step;
    };
    const auto on_stint = [&](const StintRecord& stint) {
      best_.add(stint);
      if (stint.exact) exact_searched_ = *stint.exact;
    };
    read_score_records(*ledger_, problem_.puzzle, {on_claim, on_stint, [&](const Board& board) {
                                                     best_.offer(scored(problem_.puzzle, board));
                                                   }});
    if (ledger_->has_torn_tail() && options_.on_warning)
      options_.on_warning(ledger_->path().string() + ": its last record is torn, and is dropped");
    if (!standings().boards.empty()) announce();
  }

  void announce() const {
    if (options_.on_improvement) options_.on_improvement(standings().boards.front(), standings().score);
  }

  void keep(std::vector<ScoredBoard>& boards) {
    std::stable_sort(boards.begin(), boards.end(),
                     [](const ScoredBoard& a, const ScoredBoard& b) { return a.score > b.score; });
    const bool improves =
        !boards.empty() && (standings().boards.empty() || boards.front().score > standings().score);
    std::vector<Board> kept;
    for (const ScoredBoard& entry : boards) {
      if (best_.offer(entry)) kept.push_back(entry.board);
    }
    if (!kept.empty() && ledger_) record(encode(kept));
    if (improves) announce();
  }

  /// For a board that no stint of a device found. It is a stint of its own, so that the statistics count it.
  void keep_unsearched(Board board) {
    std::vector boards{scored(problem_.puzzle, std::move(board))};
    keep(boards);
    commit({.id = claim_stint(), .device = "host", .boards_by_score = {{boards.front().score, 1}}});
  }

  StintId claim_stint() {
    const StintId id{options_.seed, std::exchange(next_stint_, next_stint_ + options_.shard.count)};
    record(encode_claim(id));
    return id;
  }

  void commit(const StintRecord& stint) {
    record(encode(stint));
    best_.add(stint);
  }

  /// The exact kernels are several times faster, and no quota can hide a solution from them.
  [[nodiscard]] bool exact_search_may_finish() const {
    if (options_.strategy != Strategy{} || options_.shard.index != 1 || wanted_score_.steps == 0)
      return false;
    if (exact_searched_.next == end_of_tree()) return false;  // it found no solution
    if (!colours_can_pair(problem_.puzzle)) return false;
    const Estimate size = estimate_plan(make_plan(problem_, {}), {.samples = 2000});
    return size.nodes.value / std::max({size.solutions.value, size.theory.solutions, 1.0}) <
           2 * wanted_score_.steps;
  }

  void try_exact_search(MaximizeResult& result) {
    SearchOptions options{
        .time_limit = time_limit_.value_or(open_horizon) / 2,
        .stop = options_.stop,
        .on_progress = [&](const Progress& now) { report_progress(now.nodes, now.elapsed); },
        .progress_interval = options_.progress_interval};
    options.on_warning = options_.on_warning;
    const auto on_solution = [&](const Board& board) {
      keep_unsearched(board);
      return Next::stop;
    };
    Resumption resumption{exact_searched_};
    if (ledger_) {
      resumption.on_advance = [&](const Checkpoint& now) {
        commit({.id = claim_stint(), .device = "host", .exact = now});
      };
    }
    const Result exact = run_count(pool_, problem_, options, on_solution, resumption);
    result.seconds = exact.seconds;
    result.devices = exact.devices;
  }

  void run_stints(MaximizeResult& result) {
    const auto time_left =
        time_limit_ ? std::optional(std::max(*time_limit_ - result.seconds, Seconds{})) : std::nullopt;
    Dispatcher dispatcher(pool_, options_.stop, time_left);
    if (is_satisfied() || dispatcher.should_stop()) return;
    dispatcher.keep_dropped(result.devices);
    dispatcher.run([&](Device& device,
                       DeviceStatistics& statistics) { return make_worker(dispatcher, device, statistics); },
                   {[&] { report_progress(nodes_, result.seconds + dispatcher.elapsed()); },
                    options_.progress_interval, options_.on_warning});
    Result ended;
    dispatcher.conclude(ended, is_satisfied());
    result.seconds += ended.seconds;
    result.devices = std::move(ended.devices);
  }

  void report_progress(const Count& nodes, Seconds elapsed) const {
    if (options_.on_progress) options_.on_progress({standings().score, nodes, elapsed});
  }

  DevicePool& pool_;
  const MaximizeOptions& options_;
  CheckedProblem problem_;
  ScoreTarget wanted_score_;
  ScorePlan plan_;
  std::optional<Seconds> time_limit_;

  // Guarded by the dispatcher's lock.
  std::unique_ptr<LedgerFile> ledger_;
  BestBoards best_;
  Strategy strategy_;
  std::uint64_t next_stint_;
  Count nodes_;
  Checkpoint exact_searched_;
};

class Maximizer::StintWorker : public Worker {
 public:
  StintWorker(Maximizer& maximizer, Dispatcher& dispatcher, Device& device, DeviceStatistics& statistics)
      : maximizer_(maximizer),
        dispatcher_(dispatcher),
        statistics_(statistics),
        search_(device, maximizer.pool_.sources, maximizer.pool_.tuning, maximizer.plan_,
                {[this] { dispatcher_.start_clock(); },
                 [this](std::vector<ScoredBoard>& boards, std::uint64_t nodes) { accept(boards, nodes); },
                 [this] { return dispatcher_.should_stop(); }}) {}

  bool take() override {
    const auto guard = dispatcher_.lock();
    stint_ = std::make_unique<Stint>(maximizer_.plan_.score_tree, maximizer_.claim_stint(),
                                     statistics_.device.name);
    return true;
  }

  void run() override {
    const Seconds time =
        std::clamp(dispatcher_.elapsed() / 10, guided::shortest_stint, guided::longest_stint);
    do {
      search_.take_turn(round_limits(), *stint_);
      const auto guard = dispatcher_.lock();
      maximizer_.strategy_ = search_.strategy();
      search_.describe(statistics_);
    } while (!dispatcher_.should_stop() && stint_->record.seconds < time);
  }

  bool record() override {
    maximizer_.commit(stint_->record);
    return true;
  }

  /// A stint that failed is not redone, since the next one is as likely to find a good board.
  void give_back() override {}

 private:
  RoundLimits round_limits() {
    const auto guard = dispatcher_.lock();
    const Standings& now = maximizer_.standings();
    return {maximizer_.wanted_score_.target_breaks,
            static_cast<int>(now.perfect) - static_cast<int>(now.score) - 1,
            dispatcher_.time_left().value_or(open_horizon), maximizer_.pool_.devices.size()};
  }

  void accept(std::vector<ScoredBoard>& boards, std::uint64_t nodes) {
    const auto guard = dispatcher_.lock();
    maximizer_.nodes_ += nodes;
    statistics_.nodes += nodes;
    maximizer_.keep(boards);
    if (maximizer_.is_satisfied()) dispatcher_.enough_found();
  }

  Maximizer& maximizer_;
  Dispatcher& dispatcher_;
  DeviceStatistics& statistics_;
  ScoreSearch search_;
  std::unique_ptr<Stint> stint_;
};

std::unique_ptr<Worker> Maximizer::make_worker(Dispatcher& dispatcher, Device& device,
                                               DeviceStatistics& statistics) {
  return std::make_unique<StintWorker>(*this, dispatcher, device, statistics);
}

}  // namespace

MaximizeResult run_maximize(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options) {
  return Maximizer(pool, puzzle, options).run();
}

Strategy derive_strategy(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options) {
  const CheckedProblem problem(puzzle, Goal::best_board);
  const ScoreTarget wanted_score = score_target_of(pool.devices, puzzle, options);
  const ScorePlan plan(problem, options.strategy, wanted_score);
  if (problem.open.empty() || (options.strategy.breaks && options.strategy.quota))
    return plan.first_strategy(wanted_score);

  // Breaks that follow the colours alone come a few levels too late, and give a hundredth of the boards.
  const int joins = static_cast<int>(perfect_score(puzzle.size));
  const Seconds horizon = time_limit_of(options).value_or(open_horizon);
  RoundLimits limits{wanted_score.target_breaks, joins, horizon, pool.devices.size()};
  const auto on_launch = [&](const std::vector<ScoredBoard>& boards, std::uint64_t) {
    for (const ScoredBoard& entry : boards)
      limits.better_breaks = std::min(limits.better_breaks, joins - static_cast<int>(entry.score) - 1);
  };
  const auto should_stop = [&] { return options.stop.stop_requested(); };
  TolerantSearch tolerant(pool.devices.front(), pool.sources, pool.tuning, plan,
                          {[] {}, on_launch, should_stop});
  Stint stint(plan.score_tree, {options.seed, 0}, "");
  do {
    tolerant.run_round(limits, stint);
  } while (stint.record.seconds < std::min(horizon, strategy_trial) && !should_stop());
  return tolerant.strategy();
}

}  // namespace edgematch::detail

void edgematch::check_maximize(const Puzzle& puzzle, const MaximizeOptions& options) {
  const detail::CheckedProblem problem(puzzle, detail::Goal::best_board);
  static_cast<void>(
      detail::ScorePlan(problem, options.strategy, detail::score_target_of({}, puzzle, options)));
}
