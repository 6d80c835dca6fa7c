#include "states/state_job.hpp"

#include "dispatch/dispatcher.hpp"
#include "edgematch/errors.hpp"
#include "model/interrupted.hpp"
#include "model/text.hpp"
#include "plan/move_tally.hpp"
#include "platform/environment.hpp"
#include "states/state_count.hpp"
#include "states/state_plan.hpp"

namespace edgematch::detail {
namespace {

struct SlowerThanBacktracking : std::exception {};

class StateJob {
 public:
  StateJob(Dispatcher& dispatcher, const CheckedProblem& problem, const SearchOptions& options,
           StatePlan plan, MemorySize memory)
      : dispatcher_(dispatcher),
        problem_(problem),
        options_(options),
        plan_(std::move(plan)),
        work_{LimitedMemory(static_cast<std::uint64_t>(memory)),
              [this](std::uint64_t transitions) { add_work(transitions); }} {}

  Result run(const std::optional<SampleRequested>& sample) {
    Result result;
    if (options_.tally) result.tally.emplace();
    if (problem_.whole_board) result.distinct = 0;
    const PieceClasses classes(problem_, Counted::solutions);
    const StateSpace space(problem_, classes, plan_.order);
    bool is_done = false;
    try {
      std::optional<CompletedStates> completed;
      Tally tally;
      add_work(0);
      if (options_.tally || sample) {
        passes_ = 2;
        completed.emplace(space, work_, options_.tally ? &tally : nullptr);
      }
      result.solutions = count_of(completed ? completed->solutions() : count_by_states(space, work_));
      if (options_.tally) result.tally = with_hints(problem_, std::move(tally), result.solutions);
      if (problem_.whole_board) result.distinct = distinct(result.solutions);
      if (sample && result.solutions != 0) draw(*completed, *sample);
      is_done = true;
    } catch (const Interrupted&) {
      // The result has what was finished, and the dispatcher says why it is not all.
    }
    dispatcher_.conclude(result, is_done);
    result.nodes = transitions_;
    result.states = work_.states;
    if (options_.on_progress && is_done)
      options_.on_progress({1, result.nodes, result.solutions, rate(), result.seconds, Seconds{}});
    return result;
  }

 private:
  [[nodiscard]] double rate() const {
    return static_cast<double>(transitions_) / std::max(dispatcher_.elapsed().count(), 1e-9);
  }

  void add_work(std::uint64_t transitions) {
    const auto guard = dispatcher_.lock();
    const auto done = static_cast<double>(transitions_ += transitions);
    if (dispatcher_.should_stop()) throw Interrupted();
    if (done > passes_ * plan_.most_transitions) throw SlowerThanBacktracking();
    const Seconds elapsed = dispatcher_.elapsed();
    if (!options_.on_progress || transitions == 0 || !(elapsed >= last_report_ + options_.progress_interval))
      return;
    last_report_ = elapsed;
    const double all = std::max(passes_ * plan_.transitions, done * 1.01);
    options_.on_progress({done / all, transitions_, 0, rate(), elapsed, Seconds{(all - done) / rate()}});
  }

  /// By Burnside's lemma, it is the mean, over the board's rotations, of the looks that each leaves as they
  /// are.
  Count distinct(const Count& solutions) {
    const Symmetries symmetries(problem_, {.order = plan_.order, .pin = {}, .merge_alike = true});
    if (!symmetries.needs_leaves()) return symmetries.distinct(solutions, 0).value();
    const PieceClasses classes(problem_, Counted::looks);
    const auto looks = [&](int fold) {
      return count_of(count_by_states(StateSpace(problem_, classes, plan_.order, fold), work_));
    };
    ++passes_;
    Count sum = problem_.uses_whole_pool() ? solutions.divided_up(symmetries.uniform_weight()) : looks(1);
    if (symmetries.rotations() >= 2) sum += looks(2);
    if (symmetries.rotations() == 4) sum += looks(4) * 2;
    return sum.divided_up(symmetries.rotations());
  }

  void draw(const CompletedStates& completed, const SampleRequested& sample) {
    Random random(static_cast<std::uint64_t>(options_.seed));
    const auto next_rank = random.counts_below(count_of(completed.solutions()));
    Board board = problem_.hinted;
    for (auto left = static_cast<std::uint64_t>(sample.size); left > 0; --left) {
      if (options_.stop.stop_requested()) throw Interrupted();
      completed.place_solution(BigNumber(next_rank().to_string()), board);
      if (sample.on_board(board) == Next::stop) return dispatcher_.enough_found();
    }
  }

  Dispatcher& dispatcher_;
  const CheckedProblem& problem_;
  const SearchOptions& options_;
  StatePlan plan_;
  StateWork work_;
  double passes_ = 1;
  // Guarded by the dispatcher's lock.
  std::uint64_t transitions_ = 0;
  Seconds last_report_{};
};

}  // namespace

std::optional<Result> run_by_states(DevicePool& pool, const CheckedProblem& problem, SearchOptions& options,
                                    const std::optional<SampleRequested>& sample) {
  const bool is_forced = options.merging == Merging::states;
  if (is_forced && !can_merge_states(problem))
    throw InputError(
        "merging states cannot tell which of these solutions look the same: count without merging");
  const MemorySize allowed = pool.memory.value_or(default_state_memory);
  const KeptLevels kept = options.tally || sample ? KeptLevels::all : KeptLevels::latest;
  auto plan = is_forced ? plan_states(problem) : winning_state_plan(problem, kept, allowed);
  if (!plan) return std::nullopt;
  const MemorySize memory = pool.memory.value_or(std::min(allowed, MemorySize{host_memory_bytes() / 2}));
  const std::string lack = concat("the states need more than the ", static_cast<std::uint64_t>(memory) >> 20U,
                                  " MiB of memory that they may take");
  Dispatcher dispatcher(pool, RunOptions::of(options));
  dispatcher.start_clock();
  try {
    return StateJob(dispatcher, problem, options, std::move(*plan), memory).run(sample);
  } catch (const OutOfStateMemory&) {
    if (is_forced) throw InputError(lack + ": allow more, or count without merging");
    dispatcher.warn(lack + ", so a backtracker takes over");
  } catch (const SlowerThanBacktracking&) {
    // That is no loss: the time so far is less than the backtracker's will be.
  }
  options.time_limit = time_left_after(options.time_limit, dispatcher.elapsed());
  return std::nullopt;
}

}  // namespace edgematch::detail
