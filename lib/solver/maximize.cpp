// One best-score search: each device runs stints of rounds, and their boards and counts are kept and
// recorded.
#include "solver/maximize.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/estimate.hpp"
#include "ledger/records.hpp"
#include "model/text.hpp"
#include "plan/unit_selection.hpp"
#include "score/climber.hpp"
#include "solver/search.hpp"

namespace edgematch::detail {
namespace {

// A crash loses the statistics of one stint, and none of its boards. Later stints are longer, to keep a
// week's ledger small.
constexpr Seconds shortest_stint{5};
constexpr Seconds longest_stint{60};
// What a search with a target and no time limit plans for.
constexpr Seconds open_horizon{3600};
constexpr Seconds strategy_trial{4};
constexpr std::size_t first_board_width = 64;

std::optional<Seconds> time_limit_of(const MaximizeOptions& options) {
  if (options.time_limit && !(options.time_limit->count() >= 0))
    throw InputError("the time limit must not be negative");
  return options.time_limit || options.target ? options.time_limit : MaximizeOptions::default_time_limit;
}

Ambition ambition_of(std::span<const Device> devices, const Puzzle& puzzle, const MaximizeOptions& options) {
  static_cast<void>(UnitSelection({}, options.shard));  // throws for a shard that does not exist
  Ambition ambition;
  const Seconds horizon = std::min(time_limit_of(options).value_or(open_horizon), Seconds{1e9});
  for (const Device& device : devices) ambition.steps += guessed_rate(device.traits().info) * horizon.count();
  if (!options.target) return ambition;
  const int joins = static_cast<int>(perfect_score(puzzle.size));
  const int target = static_cast<int>(*options.target);
  if (target < 0 || target > joins)
    throw InputError(concat("the target is ", target, ", but a ", to_string(puzzle.size),
                            " board scores from 0 to ", joins));
  ambition.target_breaks = joins - target;
  return ambition;
}

class Maximizer {
 public:
  Maximizer(Workshop& workshop, const Puzzle& puzzle, const MaximizeOptions& options)
      : workshop_(workshop),
        options_(options),
        setting_(puzzle, Goal::best_board),
        ambition_(ambition_of(workshop.devices, puzzle, options)),
        playbook_(setting_, options.strategy, ambition_),
        time_limit_(time_limit_of(options)),
        scoreboard_(puzzle),
        strategy_(playbook_.first_strategy(ambition_)),
        next_stint_(options.shard.index - 1) {
    if (workshop.tuning.kernel != Kernel::automatic && workshop.tuning.kernel != Kernel::walk)
      throw InputError(
          concat("a best-score search uses the walk kernel, not ", to_string(workshop.tuning.kernel)));
  }

  MaximizeResult run() {
    // Before the ledger, so that pieces that cannot fill the board leave no file behind.
    Random random = stream_of({options_.seed, next_stint_});
    Board first = finish_board(playbook_.course, {}, first_board_width, random);
    MaximizeResult result;
    run_and_pause(journal_, [&] {
      resume();
      if (standings().boards.empty()) keep_unsearched(std::move(first));
      if (!is_satisfied() && exact_search_may_finish()) try_exact_search(result);
      climb(result);
    });

    static_cast<Standings&>(result) = standings();
    result.nodes_by_depth.resize(setting_.open.size());
    result.strategy = strategy_;
    using Ending = MaximizeResult::Ending;
    result.ending = result.score == result.perfect   ? Ending::perfect
                    : is_satisfied()                 ? Ending::target
                    : options_.stop.stop_requested() ? Ending::cancelled
                                                     : Ending::time_limit;
    return result;
  }

 private:
  [[nodiscard]] const Standings& standings() const { return scoreboard_.standings(); }
  [[nodiscard]] bool is_satisfied() const {
    return standings().score >= options_.target.value_or(standings().perfect);
  }

  void record(const std::string& text) {
    if (journal_) journal_->append(text);
  }

  void resume() {
    if (options_.ledger.empty()) return;
    journal_ = std::make_unique<Journal>(options_.ledger, Journal::Access::append);
    const auto recorded = read_score_header(*journal_);
    if (!recorded) {
      record(encode_score_header(setting_.puzzle));
      return;
    }
    if (const auto reason = difference(*recorded, setting_.puzzle); !reason.empty())
      throw InputError(concat(journal_->path().string(), ": this is the ledger of ", reason));
    const auto on_claim = [&](StintId id) {
      const std::uint64_t step = options_.shard.count;
      if (id.seed == options_.seed && id.number >= next_stint_)
        next_stint_ += ((id.number - next_stint_) / step + 1) * step;
    };
    const auto on_stint = [&](const StintRecord& stint) {
      scoreboard_.add(stint);
      if (stint.exact) exact_searched_ = *stint.exact;
    };
    read_score_records(*journal_, setting_.puzzle, {on_claim, on_stint, [&](const Board& board) {
                                                      scoreboard_.offer(scored(setting_.puzzle, board));
                                                    }});
    if (journal_->has_torn_tail() && options_.on_warning)
      options_.on_warning(journal_->path().string() + ": its last record is torn, and is dropped");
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
      if (scoreboard_.offer(entry)) kept.push_back(entry.board);
    }
    if (!kept.empty() && journal_) record(encode(kept));
    if (improves) announce();
  }

  /// For a board that no climber found. It is a stint of its own, so that the statistics count it.
  void keep_unsearched(Board board) {
    std::vector boards{scored(setting_.puzzle, std::move(board))};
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
    scoreboard_.add(stint);
  }

  /// The exact kernels are several times faster, and no quota can hide a solution from them.
  [[nodiscard]] bool exact_search_may_finish() const {
    if (options_.strategy != Strategy{} || options_.shard.index != 1 || ambition_.steps == 0) return false;
    if (exact_searched_.next == end_of_tree()) return false;  // it found no solution
    try {
      const Estimate size = estimate(setting_.puzzle, {.samples = 2000});
      return size.nodes.value / std::max({size.solutions.value, size.theory.solutions, 1.0}) <
             2 * ambition_.steps;
    } catch (const InputError&) {
      return false;  // counting colours has shown that there is no solution
    }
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
    if (journal_) {
      resumption.on_advance = [&](const Checkpoint& now) {
        commit({.id = claim_stint(), .device = "host", .exact = now});
      };
    }
    const Result exact = run_search(workshop_, setting_.puzzle, options, on_solution, resumption);
    result.seconds = exact.seconds;
    result.devices = exact.devices;
  }

  void climb(MaximizeResult& result) {
    const auto time_left =
        time_limit_ ? std::optional(std::max(*time_limit_ - result.seconds, Seconds{})) : std::nullopt;
    Crew crew(workshop_, options_.stop, time_left);
    if (is_satisfied() || crew.should_stop()) return;
    crew.keep_dropped(result.devices);
    crew.run([&](Device& device, DeviceStatistics& statistics) { work(crew, device, statistics); },
             {[&] { report_progress(nodes_, result.seconds + crew.elapsed()); }, options_.progress_interval,
              options_.on_warning});
    Result ended;
    crew.conclude(ended, is_satisfied());
    result.seconds += ended.seconds;
    result.devices = std::move(ended.devices);
  }

  void work(Crew& crew, Device& device, DeviceStatistics& statistics) {
    const auto on_launch = [&](std::vector<ScoredBoard>& boards, std::uint64_t nodes) {
      const auto guard = crew.lock();
      nodes_ += nodes;
      statistics.nodes += nodes;
      keep(boards);
      if (is_satisfied()) crew.enough_found();
    };
    Climber climber(device, workshop_.sources, workshop_.tuning, playbook_,
                    {[&] { crew.start_clock(); }, on_launch, [&] { return crew.should_stop(); }});
    auto guard = crew.lock();
    while (!crew.should_stop()) {
      climber.begin_stint(claim_stint());
      const Seconds stint_time = std::clamp(crew.elapsed() / 10, shortest_stint, longest_stint);
      do {
        const Aim aim{ambition_.target_breaks,
                      static_cast<int>(standings().perfect) - static_cast<int>(standings().score) - 1,
                      crew.time_left().value_or(open_horizon), workshop_.devices.size()};
        guard.unlock();
        climber.take_turn(aim);
        guard.lock();
        strategy_ = climber.strategy();
        climber.describe(statistics);
      } while (!crew.should_stop() && climber.stint().seconds < stint_time);
      commit(climber.stint());
    }
  }

  void report_progress(const Count& nodes, Seconds elapsed) const {
    if (options_.on_progress) options_.on_progress({standings().score, nodes, elapsed});
  }

  Workshop& workshop_;
  const MaximizeOptions& options_;
  Setting setting_;
  Ambition ambition_;
  Playbook playbook_;
  std::optional<Seconds> time_limit_;

  // Guarded by the crew's lock.
  std::unique_ptr<Journal> journal_;
  Scoreboard scoreboard_;
  Strategy strategy_;
  std::uint64_t next_stint_;
  Count nodes_;
  Checkpoint exact_searched_;
};

}  // namespace

MaximizeResult run_maximize(Workshop& workshop, const Puzzle& puzzle, const MaximizeOptions& options) {
  return Maximizer(workshop, puzzle, options).run();
}

Strategy derive_strategy(Workshop& workshop, const Puzzle& puzzle, const MaximizeOptions& options) {
  const Setting setting(puzzle, Goal::best_board);
  const Ambition ambition = ambition_of(workshop.devices, puzzle, options);
  const Playbook playbook(setting, options.strategy, ambition);
  if (setting.open.empty() || (options.strategy.breaks && options.strategy.quota))
    return playbook.first_strategy(ambition);

  // Breaks that follow the colours alone come a few levels too late, and give a hundredth of the boards.
  const int joins = static_cast<int>(perfect_score(puzzle.size));
  const Seconds horizon = time_limit_of(options).value_or(open_horizon);
  Aim aim{ambition.target_breaks, joins, horizon, workshop.devices.size()};
  const auto on_launch = [&](const std::vector<ScoredBoard>& boards, std::uint64_t) {
    for (const ScoredBoard& entry : boards)
      aim.better_breaks = std::min(aim.better_breaks, joins - static_cast<int>(entry.score) - 1);
  };
  const auto should_stop = [&] { return options.stop.stop_requested(); };
  Climber climber(workshop.devices.front(), workshop.sources, workshop.tuning, playbook,
                  {[] {}, on_launch, should_stop});
  climber.begin_stint({options.seed, 0});
  do {
    climber.run_round(aim);
  } while (climber.stint().seconds < std::min(horizon, strategy_trial) && !should_stop());
  return climber.strategy();
}

}  // namespace edgematch::detail

void edgematch::check_maximize(const Puzzle& puzzle, const MaximizeOptions& options) {
  const detail::Setting setting(puzzle, detail::Goal::best_board);
  static_cast<void>(detail::Playbook(setting, options.strategy, detail::ambition_of({}, puzzle, options)));
}
