#include "edgematch/solver.hpp"

#include "dispatch/callbacks.hpp"
#include "dispatch/device_pools.hpp"
#include "edgematch/errors.hpp"
#include "exact/jobs/checks.hpp"
#include "exact/jobs/completion.hpp"
#include "exact/jobs/count.hpp"
#include "exact/jobs/sample.hpp"
#include "exact/jobs/stored_tunings.hpp"
#include "exact/kernel_table.hpp"
#include "guided/jobs/checks.hpp"
#include "guided/jobs/hunt.hpp"
#include "guided/jobs/maximize.hpp"
#include "solver/search_choice.hpp"

namespace edgematch {

using detail::guarded;
using detail::with_guarded_callbacks;

/// Calls `run` with the checked problem, and with options whose callbacks are guarded.
template <class Run>
static Result search(detail::DevicePool& pool, const Problem& problem, const SearchOptions& given, Run run) {
  SearchOptions options = given;
  options.on_progress = guarded(given.on_progress);
  options.on_warning = guarded(given.on_warning);
  const detail::CheckedProblem checked(problem);
  for (detail::Device& device : pool.devices) device.prepare();
  return with_guarded_callbacks([&] { return run(checked, options); });
}

static void expect_exact(const SearchOptions& options, const std::string& call) {
  if (options.search == Search::guided || options.width)
    throw InputError(call + " is always an exact search");
}

template <class Callback>
static void expect_to_give_boards(const Callback& callback, const SearchOptions& options,
                                  const std::string& call) {
  if (!callback) throw InputError(call + " needs a callback for its boards");
  if (options.tally) throw InputError("a tally is made by a count, not by " + call);
}

static double rate_of(const Result& trial) {
  return trial.nodes.to_double() / std::max(trial.seconds.count(), 1e-6);
}

struct Solver::State : detail::DevicePools {
  using DevicePools::DevicePools;
};

Solver::Solver(const SolverOptions& options) {
  detail::check_tuning(options.tuning);
  const bool reads_tunings = options.tuning == Tuning{};
  state_ = std::make_unique<State>(
      options, detail::read_tunings(reads_tunings ? detail::tuning_file_of(options) : ""));
}
Solver::Solver(Solver&& other) noexcept = default;
Solver& Solver::operator=(Solver&& other) noexcept = default;
Solver::~Solver() = default;

std::vector<DeviceInfo> Solver::devices() const { return state_->devices(); }

Result Solver::count(const Problem& problem, const SearchOptions& options) {
  expect_exact(options, "a count");
  State::Loan pool(*state_);
  return search(*pool, problem, options, [&](const auto& checked, const SearchOptions& own) {
    return detail::run_count(*pool, checked, own, {});
  });
}

Result Solver::solve(const Problem& problem, const BoardCallback& on_board, const SearchOptions& options) {
  expect_to_give_boards(on_board, options, "solve");
  const BatchCallback one_by_one = [&](const BoardBatch& boards) {
    return boards.visit(0, boards.size(), on_board);
  };
  State::Loan pool(*state_);
  return search(*pool, problem, options, [&](const auto& checked, const SearchOptions& own) {
    return detail::choose_search(*pool, checked, own) == Search::guided
               ? detail::run_hunt(*pool, checked, own, guarded(on_board))
               : detail::run_count(*pool, checked, own, guarded(one_by_one));
  });
}

Result Solver::list(const Problem& problem, const BatchCallback& on_boards, const SearchOptions& options) {
  expect_to_give_boards(on_boards, options, "list");
  expect_exact(options, "list");
  State::Loan pool(*state_);
  return search(*pool, problem, options, [&](const auto& checked, const SearchOptions& own) {
    return detail::run_count(*pool, checked, own, guarded(on_boards));
  });
}

Result Solver::sample(const Problem& problem, SampleSize size, const BoardCallback& on_board,
                      const SearchOptions& options) {
  expect_to_give_boards(on_board, options, "a sample");
  expect_exact(options, "a sample");
  State::Loan pool(*state_);
  return search(*pool, problem, options, [&](const auto& checked, const SearchOptions& own) {
    return detail::run_sample(*pool, checked, size, own, guarded(on_board));
  });
}

Search Solver::choose_search(const Problem& problem, const SearchOptions& options) const {
  State::Loan pool(*state_);
  return detail::choose_search(*pool, detail::CheckedProblem(problem), options);
}

Result Solver::complete(const Problem& problem, const BoardSource& source,
                        const CompletionCallback& on_completion, const CompletionOptions& options) {
  if (!source || !on_completion) throw InputError("complete needs a source of boards and a callback");
  CompletionOptions own = options;
  own.on_refusal = guarded(options.on_refusal);
  own.on_warning = guarded(options.on_warning);
  State::Loan pool(*state_);
  return with_guarded_callbacks(
      [&] { return detail::run_completion(*pool, problem, guarded(source), guarded(on_completion), own); });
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
  std::sort(completions.begin(), completions.end(),
            [](const Completion& a, const Completion& b) { return a.index < b.index; });
  return completions;
}

MaximizeResult Solver::maximize(const Puzzle& puzzle, const MaximizeOptions& options) {
  MaximizeOptions own = options;
  own.on_improvement = guarded(options.on_improvement);
  own.on_progress = guarded(options.on_progress);
  own.on_warning = guarded(options.on_warning);
  State::Loan pool(*state_);
  return with_guarded_callbacks([&] { return detail::run_maximize(*pool, puzzle, own); });
}

Strategy Solver::derive_strategy(const Puzzle& puzzle, const MaximizeOptions& options) {
  State::Loan pool(*state_);
  return detail::derive_strategy(*pool, puzzle, options);
}

double Solver::measure_rate(const Problem& problem, const PlanOptions& plan, Seconds duration) {
  return rate_of(count(problem, {.plan = plan, .time_limit = duration}));
}

double Solver::measure_hunt_rate(const Problem& problem, const PlanOptions& plan, Seconds duration) {
  // Wide enough to keep a GPU busy, with a pilot that is still quick.
  constexpr Width width{1'000'000'000};
  return rate_of(solve(problem, [](const Board&) { return Next::more; },
                       {.plan = plan, .time_limit = duration, .search = Search::guided, .width = width}));
}

std::vector<KernelCheck> check_devices(const SolverOptions& solver, const CheckOptions& options) {
  detail::check_tuning(solver.tuning);
  detail::DevicePool pool(solver);
  // A kernel's layout and code differ much between a small board and one like Eternity II.
  const Generated small = generate({{9, 9}, Seed{1}, 3, 10});
  const Generated big = generate({{16, 16}, Seed{1}, 5, 17});
  std::vector<detail::CheckJob> jobs = detail::exact_checks(small, big);
  std::ranges::move(detail::guided_checks(small.puzzle, big.puzzle), std::back_inserter(jobs));
  return detail::run_checks(pool, jobs, options);
}

}  // namespace edgematch
