// Each check gives a kernel work that the host has counted, and then times it on more. The second part also
// tests the device with all its lanes busy, since a search checks itself as it goes.
#include "edgematch/check.hpp"

#include <future>
#include <mutex>

#include "edgematch/errors.hpp"
#include "edgematch/generate.hpp"
#include "exact/kernel_table.hpp"
#include "exact/reference.hpp"
#include "exact/subtree_search.hpp"
#include "guided/pilot.hpp"
#include "solver/work_queue.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr Seconds timed_run{0.7};
constexpr std::uint64_t least_known_nodes = 200'000;
constexpr Width known_width{1000};
constexpr Width timed_width{1'000'000'000};

/// A kernel's layout and code differ much between a small board and one like Eternity II.
Generated puzzle_of(int side) {
  return side == 9 ? generate({{9, 9}, Seed{1}, 3, 10}) : generate({{side, side}, Seed{1}, 5, 17});
}

void record_rate(KernelCheck& check, const std::string& layout, std::uint64_t nodes, Seconds busy) {
  check.layout = layout;
  check.nodes_per_second = static_cast<double>(nodes) / std::max(busy.count(), 1e-9);
}

class ExactWork {
 public:
  /// The known subtree is the one below a start of the planted board, so it has a solution.
  ExactWork(const Generated& made, Pruning pruning)
      : plan_(make_plan(made.puzzle, {.order = pruning == Pruning::none ? Order::rows : Order::automatic,
                                      .symmetry = Symmetry::none,
                                      .pruning = pruning})) {
    for (const Square square : plan_.spec.order) root_.push_back(move_of(made.planted[square].value()));
    while (known_.nodes < least_known_nodes) {
      root_.pop_back();
      known_ = reference_search(plan_.problem, plan_.spec, root_).total;
    }
  }

  [[nodiscard]] Size size() const { return plan_.problem.puzzle.size; }

  void run(Device& device, const KernelSources& sources, const Tuning& tuning, KernelCheck& check) const {
    SubtreeSearch search(device, {sources, plan_, {}, {tuning}});
    expect(search.run({root_}).counts.subtrees.at(0) == known_, "its count of a known subtree differs");
    check.checked_nodes = known_.nodes;

    WorkQueue queue(plan_, 0, UnitSelection({}, {}), {}, {});
    const auto chunk = queue.take(1000 * guessed_rate(device.traits().info)).value();
    const RunOutcome timed =
        search.run(chunk.roots, {.keep_going = [](std::uint64_t, Seconds busy) { return busy < timed_run; }});
    std::uint64_t nodes = 0;
    for (const SubtreeCount& count : timed.counts.subtrees) nodes += count.nodes;
    DeviceStatistics statistics;
    search.describe(statistics);
    record_rate(check, statistics.kernel, nodes, timed.busy);
  }

 private:
  Plan plan_;
  Path root_;
  SubtreeCount known_;
};

class GuidedWork {
 public:
  GuidedWork(const Puzzle& puzzle, std::optional<Goal> goal, Pruning pruning = Pruning::none)
      : size_(puzzle.size),
        plan_(CheckedProblem(puzzle), goal, {}, pruning),
        narrow_(pilot_pass(plan_, {}, known_width, {})),
        wide_(pilot_pass(plan_, {}, timed_width, {})),
        known_(count_on_host(narrow_)) {}

  [[nodiscard]] Size size() const { return size_; }

  void run(Device& device, const KernelSources& sources, const Tuning& tuning, KernelCheck& check) const {
    PassWalker walker(device, sources, tuning, plan_);
    DeviceStatistics statistics;
    const WalkHooks hooks{[&] {
                            return ReportLimits{plan_.depth(), 0};
                          },
                          [&](const auto&, std::uint64_t nodes) {
                            walker.describe(statistics);
                            return nodes <= known_.nodes() || statistics.busy < timed_run;
                          }};
    expect(walker.walk(narrow_, {0, pass_units}, hooks).counts == known_,
           "its count of a known pass differs");
    check.checked_nodes = known_.nodes();
    statistics = {};
    const std::uint64_t nodes = walker.walk(wide_, {0, pass_units}, hooks).counts.nodes();
    record_rate(check, statistics.kernel, nodes, statistics.busy);
  }

 private:
  Size size_;
  GuidedPlan plan_;
  Pass narrow_;
  Pass wide_;
  PassCounts known_;
};

}  // namespace

std::vector<KernelCheck> check_devices(const SolverOptions& solver, const CheckOptions& options) {
  check_tuning(solver.tuning);
  const KernelSources sources(solver.kernel_folder);
  std::vector<Device> devices = open_devices(solver.devices, solver.hang_limit, solver.memory);
  const Generated small = puzzle_of(9);
  const Generated big = puzzle_of(16);
  const ExactWork small_count(small, Pruning::none);
  const ExactWork pruned_count(small, Pruning::look_ahead);
  const ExactWork big_count(big, Pruning::none);
  const GuidedWork hunt(small.puzzle, std::nullopt);
  const GuidedWork pruned_hunt(small.puzzle, std::nullopt, Pruning::look_ahead);
  const GuidedWork best_board(big.puzzle, Goal::joins);

  std::mutex reporting;
  const auto check_device = [&](Device& device) {
    std::vector<KernelCheck> checks;
    const auto run = [&](const auto& work, std::string_view name, Kernel kernel) {
      KernelCheck& check = checks.emplace_back();
      check.device = device.traits().info;
      check.kernel = name;
      check.puzzle = work.size();
      Tuning tuning = solver.tuning;
      tuning.kernel = kernel;
      try {
        work.run(device, sources, tuning, check);
      } catch (const Error& error) {
        check.failure = error.what();
      }
      const std::lock_guard lock(reporting);
      if (options.on_check) options.on_check(check);
    };
    for (const Kernel kernel : all_kernels()) {
      for (const ExactWork* work : {&small_count, &big_count}) run(*work, to_string(kernel), kernel);
    }
    for (const Kernel kernel : kernels_that_look_ahead()) run(pruned_count, to_string(kernel), kernel);
    for (const GuidedWork* work : {&hunt, &pruned_hunt, &best_board}) run(*work, "guided", Kernel::automatic);
    return checks;
  };

  std::vector<std::future<std::vector<KernelCheck>>> running;
  running.reserve(devices.size());
  for (Device& device : devices)
    running.push_back(std::async(std::launch::async, check_device, std::ref(device)));
  std::vector<KernelCheck> checks;
  for (auto& one : running) {
    for (KernelCheck& check : one.get()) checks.push_back(std::move(check));
  }
  return checks;
}

}  // namespace edgematch
