#include "edgematch/solver.hpp"

#include "dispatch/callbacks.hpp"
#include "dispatch/device_pools.hpp"
#include "edgematch/errors.hpp"
#include "exact/jobs/jobs.hpp"
#include "exact/jobs/stored_tunings.hpp"
#include "exact/kernel_table.hpp"
#include "guided/jobs/jobs.hpp"
#include "solver/choice.hpp"
#include "states/state_job.hpp"

namespace edgematch {
namespace {

using namespace detail;

/// Calls `run` with a pool of devices, the checked problem, and options whose callbacks are guarded.
template <class Run>
Result search(DevicePools& pools, const Problem& problem, const SearchOptions& given, Run run) {
  SearchOptions options = given;
  options.on_progress = guarded(given.on_progress);
  options.on_warning = guarded(given.on_warning);
  const CheckedProblem checked(problem);
  pools.warn_of_hidden_gpu(given.on_warning);
  DevicePools::Loan pool(pools);
  return with_guarded_callbacks([&] { return run(*pool, checked, options); });
}

/// A card's driver then starts while the host plans.
DevicePool& prepared(DevicePool& pool) {
  for (Device& device : pool.devices) device.prepare();
  return pool;
}

class OneBoard : public BoardBatch {
 public:
  explicit OneBoard(const Board& board) : board_(board) {}

  [[nodiscard]] std::size_t size() const override { return 1; }
  Next visit(std::size_t first, std::size_t end, const BoardCallback& visitor) const override {
    return first == 0 && end > 0 ? visitor(board_) : Next::more;
  }

 private:
  const Board& board_;
};

Result find_boards(DevicePool& pool, const CheckedProblem& problem, SearchOptions& options,
                   const BatchCallback& on_boards) {
  check_choice(options);
  const BoardCallback on_board = [&](const Board& board) { return on_boards(OneBoard(board)); };
  if (!allows_attempts(pool, options)) {
    return search_for(prepared(pool), problem, options) == Search::guided
               ? run_hunt(pool, problem, options, on_board)
               : run_count(pool, problem, options, on_boards);
  }
  const Attempts attempts = run_attempts(pool, problem, options, on_board);
  if (attempts.is_over) return attempts.result;
  options.time_limit = time_left_after(options.time_limit, attempts.result.seconds);
  const bool has_backtracked_to_a_board = !attempts.shown.empty() && attempts.result.search == Search::exact;
  prepared(pool);
  Result result;
  if (!has_backtracked_to_a_board && search_for(pool, problem, options) == Search::guided) {
    result = run_hunt(pool, problem, options, on_board, attempts.shown);
  } else {
    const Planning planning = options.search == Search::automatic ? Planning::brief : Planning::thorough;
    const Plan plan(problem, choose_tree(problem, {}, planning), {});
    result = run_rest_of_list(pool, plan, options, on_boards, attempts.shown);
  }
  result.seconds += attempts.result.seconds;
  // A search that was stopped may not have come to the attempts' boards.
  result.solutions = std::max(result.solutions, attempts.result.solutions);
  result.distinct = std::max(result.distinct, attempts.result.distinct);
  return result;
}

void expect_exact(const SearchOptions& options, const std::string& call) {
  if (asks_for_hunt(options)) throw InputError(call + " is always an exact search");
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

void Solver::warn_of_hidden_gpu(const std::function<void(const std::string&)>& on_warning) {
  state_->warn_of_hidden_gpu(on_warning);
}

Result Solver::count(const Problem& problem, const SearchOptions& options) {
  expect_exact(options, "a count");
  return search(*state_, problem, options, [&](auto& pool, const auto& checked, auto& own) {
    auto merged = allows_merging(pool, own) ? run_by_states(pool, checked, own) : std::nullopt;
    return merged ? *std::move(merged) : run_count(prepared(pool), checked, own, {});
  });
}

Result Solver::solve(const Problem& problem, const BoardCallback& on_board, const SearchOptions& options) {
  expect_to_give_boards(on_board, options, "solve");
  return list(
      problem, [&](const BoardBatch& boards) { return boards.visit(0, boards.size(), on_board); }, options);
}

Result Solver::list(const Problem& problem, const BatchCallback& on_boards, const SearchOptions& options) {
  expect_to_give_boards(on_boards, options, "list");
  return search(*state_, problem, options, [&](auto& pool, const auto& checked, auto& own) {
    return find_boards(pool, checked, own, guarded(on_boards));
  });
}

Result Solver::sample(const Problem& problem, SampleSize size, const BoardCallback& on_board,
                      const SearchOptions& options) {
  expect_to_give_boards(on_board, options, "a sample");
  expect_exact(options, "a sample");
  if (size < SampleSize{1} || size > max_sample_size)
    throw InputError("a sample has from 1 to 10,000,000 boards");
  return search(*state_, problem, options, [&](auto& pool, const auto& checked, auto& own) {
    const SampleRequested sample{size, guarded(on_board)};
    auto merged = allows_merging(pool, own) ? run_by_states(pool, checked, own, sample) : std::nullopt;
    return merged ? *std::move(merged) : run_sample(prepared(pool), checked, size, own, sample.on_board);
  });
}

Search Solver::choose_search(const Problem& problem, const SearchOptions& options) const {
  check_choice(options);
  State::Loan pool(*state_);
  return search_for(*pool, CheckedProblem(problem), options);
}

Result Solver::complete(const Problem& problem, const BoardSource& source,
                        const CompletionCallback& on_completion, const CompletionOptions& options) {
  if (!source || !on_completion) throw InputError("complete needs a source of boards and a callback");
  CompletionOptions own = options;
  own.on_refusal = guarded(options.on_refusal);
  own.on_warning = guarded(options.on_warning);
  warn_of_hidden_gpu(options.on_warning);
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
  own.on_kept = guarded(options.on_kept);
  own.on_progress = guarded(options.on_progress);
  own.on_warning = guarded(options.on_warning);
  warn_of_hidden_gpu(options.on_warning);
  State::Loan pool(*state_);
  return with_guarded_callbacks(
      [&] { return run_maximize(*pool, puzzle, own, [&] { return attempt_solution(*pool, puzzle, own); }); });
}

Result Solver::find_starts(const Problem& problem, const BoardCallback& on_board,
                           const StartOptions& options) {
  if (!on_board) throw InputError("finding starts needs a callback for its boards");
  StartOptions own = options;
  own.on_warning = guarded(options.on_warning);
  warn_of_hidden_gpu(options.on_warning);
  State::Loan pool(*state_);
  return with_guarded_callbacks([&] { return run_find_starts(*pool, problem, own, guarded(on_board)); });
}

Strategy Solver::derive_strategy(const Puzzle& puzzle, const MaximizeOptions& options) {
  State::Loan pool(*state_);
  return detail::derive_strategy(*pool, puzzle, options);
}

double Solver::measure_rate(const Problem& problem, const PlanOptions& plan, Seconds duration) {
  return rate_of(count(problem, {.plan = plan, .time_limit = duration, .merging = Merging::none}));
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
