// `tune` times one fixed chunk of subtrees under many tunings. It varies one field at a time, and keeps the
// best value of each.
#include "edgematch/tune.hpp"

#include "edgematch/errors.hpp"
#include "exact/jobs/stored_tunings.hpp"
#include "exact/jobs/work_queue.hpp"
#include "exact/kernel_table.hpp"
#include "exact/subtree_search.hpp"
#include "ledger/stored_plan.hpp"

namespace edgematch {
namespace {

using namespace detail;

// A smaller gain than this may be noise.
constexpr double least_gain = 1.02;

class Tuner {
 public:
  Tuner(Device& device, const KernelSources& sources, const Plan& plan, const TuneOptions& options)
      : device_(device), sources_(sources), plan_(plan), options_(options) {}

  Trial run() {
    choose_subtrees();
    best_ = trial({});
    if (!best_.failure.empty()) throw DeviceError(best_.failure);
    const Traits& traits = device_.traits();
    best_.tuning.kernel = choose_layout({{traits, {}, {}, traits.possible_local_bytes}, plan_.tree}).kernel;
    vary(&Tuning::kernel, kernels_for(traits.info.kind));
    for (const auto& [field, values] : descriptor_of(best_.tuning.kernel).tunables) vary(field, values);
    return best_;
  }

 private:
  /// Scales a chunk until the default tuning takes about the trial time over it.
  void choose_subtrees() {
    constexpr int attempts = 6;
    SubtreeSearch search(device_, {sources_, plan_, {}, {Tuning{}}});
    double weight = exact::guessed_rate.on(device_.traits().info) * options_.trial_time.count();
    for (int attempt = 0; attempt < attempts || !expected_; ++attempt) {
      WorkQueue queue(plan_, 0, UnitSelection({}, {}), {}, {});
      const auto chunk = queue.take(weight);
      const RunOutcome outcome = search.run(chunk->roots, {.keep_going = [&](std::uint64_t, Seconds busy) {
                                              return busy < 4 * options_.trial_time;
                                            }});
      if (!outcome.finished) {
        weight /= 16;
        continue;
      }
      roots_ = chunk->roots;
      expected_ = outcome.counts.subtrees;
      if (queue.is_drained() || outcome.busy > options_.trial_time / 2) return;
      weight *= std::min(options_.trial_time / (outcome.busy + Seconds{1e-6}), 100.0);
    }
  }

  Trial trial(const Tuning& tuning) {
    Trial result{.device = device_.traits().info, .tuning = tuning};
    try {
      SubtreeSearch search(device_, {sources_, plan_, {}, {tuning}});
      search.run({roots_.begin(), roots_.begin() + (roots_.empty() ? 0 : 1)},
                 {.keep_going = [](std::uint64_t, Seconds) { return false; }});
      const auto started = std::chrono::steady_clock::now();
      const RunOutcome outcome = search.run(roots_, {.keep_going = [&](std::uint64_t, Seconds busy) {
                                              return busy < 6 * options_.trial_time;
                                            }});
      const Seconds time = std::chrono::steady_clock::now() - started;
      DeviceStatistics statistics;
      search.describe(statistics);
      result.kernel = statistics.kernel;
      result.lane_utilisation = statistics.lane_utilisation;
      for (const SubtreeCount& count : outcome.counts.subtrees)
        result.nodes_per_second += static_cast<double>(count.nodes) / time.count();
      if (!outcome.finished) result.failure = "it is too slow to finish the trial";
      if (outcome.finished && outcome.counts.subtrees != expected_)
        result.failure = "its counts differ from the default kernel's";
    } catch (const Error& error) {
      result.failure = error.what();
    }
    if (options_.on_trial) options_.on_trial(result);
    return result;
  }

  template <class Field, class Value>
  void vary(Field Tuning::*field, const std::vector<Value>& values) {
    for (const Value value : values) {
      if (options_.stop.stop_requested() || best_.tuning.*field == value) continue;
      Tuning tuning = best_.tuning;
      tuning.*field = value;
      Trial result = trial(tuning);
      if (result.failure.empty() && result.nodes_per_second > least_gain * best_.nodes_per_second)
        best_ = std::move(result);
    }
  }

  Device& device_;
  const KernelSources& sources_;
  const Plan& plan_;
  const TuneOptions& options_;
  std::vector<Path> roots_;
  std::optional<std::vector<SubtreeCount>> expected_;
  Trial best_;
};

}  // namespace

Tuned tune(const Problem& problem, const SolverOptions& solver, const TuneOptions& options) {
  if (!(options.trial_time > Seconds{})) throw InputError("the trial time must be above zero");
  const Plan plan = plan_for(CheckedProblem(problem), options.plan);
  if (plan.tree.depth() == 0) throw InputError("there is nothing to tune on: the hints fill the region");
  Tuned tuned{.file = tuning_file_of(solver)};
  check_tuning(solver.tuning);
  // A damaged file is refused now, and not after the trials.
  DevicePool pool(solver, read_tunings(tuned.file));
  for (Device& device : pool.devices) {
    Trial best = Tuner(device, pool.sources, plan, options).run();
    if (options.stop.stop_requested()) break;
    store_tuning(tuned.file, best.device, plan.tree, best.tuning);
    tuned.best.push_back(std::move(best));
  }
  return tuned;
}

}  // namespace edgematch
