#include "edgematch/solver.hpp"

#include "dispatch/callbacks.hpp"
#include "dispatch/device_pools.hpp"
#include "edgematch/errors.hpp"
#include "edgematch/ledger.hpp"
#include "exact/jobs/jobs.hpp"
#include "exact/jobs/stored_tunings.hpp"
#include "exact/kernel_table.hpp"
#include "guided/host/hunt_forecast.hpp"
#include "guided/jobs/jobs.hpp"
#include "ledger/score_records.hpp"

namespace edgematch {
namespace {

using namespace detail;

/// Names the first option that only the exact search takes. Null if none is set.
const char* exact_only_setting(const SearchOptions& options) {
  return !options.units.empty()              ? "chosen units"
         : options.plan.split_depth          ? "a split depth"
         : !options.plan.from_ledger.empty() ? "the plan of a ledger"
         : options.audit != 0                ? "an audit"
                                             : nullptr;
}

bool hunt_is_sooner(const DevicePool& pool, const CheckedProblem& problem, const std::stop_token& stop) {
  // A hunt takes longer to start, and far longer to show that there is no solution. So it must win clearly.
  constexpr double least_gain = 2;
  constexpr Seconds hunt_start{1};
  // A look-ahead gains less than that margin, and plans without one are quicker to make.
  const Plan plan(problem, choose_tree(problem, {.pruning = Pruning::none}, Planning::to_size), {});
  const Estimate size = estimate_plan(plan, {.samples = 2000});
  const double leaves =
      std::max(size.solutions.value, size.theory.solutions) / plan.symmetries.uniform_weight().to_double();
  const Seconds exact{size.nodes.value / (leaves + 2) / pool.rate(exact::guessed_rate)};
  if (!(exact > least_gain * hunt_start)) return false;
  const GuidedPlan hunt(problem, {}, {});
  const auto nodes = HuntForecast(hunt, {}, stop, Forecasting::to_choose).nodes_to_solution({}, 0, 1);
  return nodes && exact > least_gain * (hunt_start + Seconds{*nodes / pool.rate(guessed_rate_of(hunt))});
}

/// `exact` or `guided`. Throws InputError if the options ask for one and have settings of the other.
Search search_for(const DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options) {
  const bool has_recipe = !options.recipe.parts.empty();
  if (options.search == Search::exact) {
    if (options.width) throw InputError("the exact search has no width: choose the guided one");
    if (has_recipe) throw InputError("the exact search has no recipe: choose the guided one");
    return Search::exact;
  }
  const char* setting = exact_only_setting(options);
  if (options.search == Search::guided || options.width || has_recipe) {
    if (setting != nullptr) throw InputError(concat("a guided search cannot have ", setting));
    return Search::guided;
  }
  if (setting != nullptr) return Search::exact;
  if (is_ledger(options.ledger)) return is_hunt_ledger(options.ledger) ? Search::guided : Search::exact;
  // Shards must all run the same search, whatever their devices.
  const bool is_plain =
      options.plan.order == Order::automatic && options.plan.symmetry == Symmetry::automatic &&
      options.plan.pruning == Pruning::automatic && options.shard.index == 1 && options.shard.count == 1 &&
      !options.by_depth && pool.tuning.kernel == Kernel::automatic;
  return is_plain && hunt_is_sooner(pool, problem, options.stop) ? Search::guided : Search::exact;
}

/// Calls `run` with a pool of devices, the checked problem, and options whose callbacks are guarded.
template <class Run>
Result search(DevicePools& pools, const Problem& problem, const SearchOptions& given, Run run) {
  SearchOptions options = given;
  options.on_progress = guarded(given.on_progress);
  options.on_warning = guarded(given.on_warning);
  const CheckedProblem checked(problem);
  DevicePools::Loan pool(pools);
  for (Device& device : (*pool).devices) device.prepare();
  return with_guarded_callbacks([&] { return run(*pool, checked, options); });
}

void expect_exact(const SearchOptions& options, const std::string& call) {
  if (options.search == Search::guided || options.width || !options.recipe.parts.empty())
    throw InputError(call + " is always an exact search");
}

template <class Callback>
void expect_to_give_boards(const Callback& callback, const SearchOptions& options, const std::string& call) {
  if (!callback) throw InputError(call + " needs a callback for its boards");
  if (options.tally) throw InputError("a tally is made by a count, not by " + call);
}

double rate_of(const Result& trial) {
  return trial.nodes.to_double() / std::max(trial.seconds.count(), 1e-6);
}

}  // namespace

struct Solver::State : DevicePools {
  using DevicePools::DevicePools;
};

Solver::Solver(const SolverOptions& options) {
  check_tuning(options.tuning);
  const bool reads_tunings = options.tuning == Tuning{};
  state_ = std::make_unique<State>(options, read_tunings(reads_tunings ? tuning_file_of(options) : ""));
}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

std::vector<DeviceInfo> Solver::devices() const { return state_->devices(); }

Result Solver::count(const Problem& problem, const SearchOptions& options) {
  expect_exact(options, "a count");
  return search(*state_, problem, options, [&](auto& pool, const auto& checked, const auto& own) {
    return run_count(pool, checked, own, {});
  });
}

Result Solver::solve(const Problem& problem, const BoardCallback& on_board, const SearchOptions& options) {
  expect_to_give_boards(on_board, options, "solve");
  const BatchCallback one_by_one = [&](const BoardBatch& boards) {
    return boards.visit(0, boards.size(), on_board);
  };
  return search(*state_, problem, options, [&](auto& pool, const auto& checked, const auto& own) {
    return search_for(pool, checked, own) == Search::guided
               ? run_hunt(pool, checked, own, guarded(on_board))
               : run_count(pool, checked, own, guarded(one_by_one));
  });
}

Result Solver::list(const Problem& problem, const BatchCallback& on_boards, const SearchOptions& options) {
  expect_to_give_boards(on_boards, options, "list");
  expect_exact(options, "list");
  return search(*state_, problem, options, [&](auto& pool, const auto& checked, const auto& own) {
    return run_count(pool, checked, own, guarded(on_boards));
  });
}

Result Solver::sample(const Problem& problem, SampleSize size, const BoardCallback& on_board,
                      const SearchOptions& options) {
  expect_to_give_boards(on_board, options, "a sample");
  expect_exact(options, "a sample");
  return search(*state_, problem, options, [&](auto& pool, const auto& checked, const auto& own) {
    return run_sample(pool, checked, size, own, guarded(on_board));
  });
}

Search Solver::choose_search(const Problem& problem, const SearchOptions& options) const {
  State::Loan pool(*state_);
  return search_for(*pool, CheckedProblem(problem), options);
}

Result Solver::complete(const Problem& problem, const BoardSource& source,
                        const CompletionCallback& on_completion, const CompletionOptions& options) {
  if (!source || !on_completion) throw InputError("complete needs a source of boards and a callback");
  CompletionOptions own = options;
  own.on_refusal = guarded(options.on_refusal);
  own.on_warning = guarded(options.on_warning);
  State::Loan pool(*state_);
  return with_guarded_callbacks(
      [&] { return run_completion(*pool, problem, guarded(source), guarded(on_completion), own); });
}

std::vector<Completion> Solver::complete(const Problem& problem, std::span<const Board> boards,
                                         const CompletionOptions& options) {
  std::size_t next = 0;
  std::vector<Completion> completions;
  complete(
      problem, [&] { return next < boards.size() ? std::optional(boards[next++]) : std::nullopt; },
      [&](const Completion& completion) {
        completions.push_back(completion);
        return Next::more;
      },
      options);
  std::ranges::sort(completions, {}, &Completion::index);
  return completions;
}

MaximizeResult Solver::maximize(const Puzzle& puzzle, const MaximizeOptions& options) {
  MaximizeOptions own = options;
  own.on_improvement = guarded(options.on_improvement);
  own.on_progress = guarded(options.on_progress);
  own.on_warning = guarded(options.on_warning);
  State::Loan pool(*state_);
  return with_guarded_callbacks([&] { return run_maximize(*pool, puzzle, own); });
}

Strategy Solver::derive_strategy(const Puzzle& puzzle, const MaximizeOptions& options) {
  State::Loan pool(*state_);
  return detail::derive_strategy(*pool, puzzle, options);
}

double Solver::measure_rate(const Problem& problem, const PlanOptions& plan, Seconds duration) {
  return rate_of(count(problem, {.plan = plan, .time_limit = duration}));
}

double Solver::measure_hunt_rate(const Problem& problem, const PlanOptions& plan, Seconds duration) {
  // Wide enough to keep a GPU busy.
  constexpr Width width{1'000'000'000'000};
  const Result trial =
      solve(problem, [](const Board&) { return Next::more; },
            {.plan = plan, .time_limit = duration, .search = Search::guided, .width = width});
  // A pass starts with small descents, between which devices wait. A long hunt has few of those.
  const double busy = trial.busy.value_or(0);
  return busy > 0 ? rate_of(trial) / busy : 0;
}

std::vector<KernelCheck> check_devices(const SolverOptions& solver, const CheckOptions& options) {
  check_tuning(solver.tuning);
  DevicePool pool(solver);
  // A kernel's layout and code differ much between a small board and one like Eternity II.
  const Generated small = generate({{9, 9}, Seed{1}, 3, 10});
  const Generated big = generate({{16, 16}, Seed{1}, 5, 17});
  std::vector<CheckJob> jobs = exact_checks(small, big);
  std::ranges::move(guided_checks(small, big.puzzle), std::back_inserter(jobs));
  return run_checks(pool, jobs, options);
}

}  // namespace edgematch
