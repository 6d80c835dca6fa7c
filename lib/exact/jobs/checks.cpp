#include "exact/jobs/jobs.hpp"
#include "exact/jobs/work_queue.hpp"
#include "exact/kernel_table.hpp"
#include "exact/reference.hpp"
#include "exact/subtree_search.hpp"

namespace edgematch::detail {

/// A job for each kernel. The known subtree lies below a start of the planted board, so it has a solution.
static std::vector<CheckJob> checks_of(const Generated& made, Order order, Pruning pruning) {
  constexpr std::uint64_t least_known_nodes = 200'000;
  const auto plan = std::make_shared<const Plan>(
      make_plan(made.puzzle, {.order = order, .symmetry = Symmetry::none, .pruning = pruning}));
  Path root;
  for (const Square square : plan->spec.order) root.push_back(move_of(made.planted[square].value()));
  SubtreeCount known;
  while (known.nodes < least_known_nodes) {
    root.pop_back();
    known = reference_search(plan->problem, plan->spec, root).total;
  }
  std::vector<CheckJob> jobs;
  for (const Kernel kernel : pruning == Pruning::none ? all_kernels() : kernels_that_look_ahead()) {
    const auto run = [=](const DevicePool& pool, Device& device, DeviceStatistics& timed) {
      Tuning tuning = pool.tuning;
      tuning.kernel = kernel;
      SubtreeSearch search(device, {pool.sources, *plan, {}, {tuning}});
      expect(search.run({root}).counts.subtrees.at(0) == known, "its count of a known subtree differs");

      WorkQueue queue(*plan, 0, UnitSelection({}, {}), {}, {});
      const RunOutcome outcome =
          search.run(queue.take(1000 * exact::guessed_rate.on(device.traits().info)).value().roots,
                     {.keep_going = [](std::uint64_t, Seconds busy) { return busy < timed_check; }});
      search.describe(timed);
      timed.busy = outcome.busy;
      for (const SubtreeCount& count : outcome.counts.subtrees) timed.nodes += count.nodes;
      return known.nodes;
    };
    jobs.push_back({std::string(to_string(kernel)), made.puzzle.size, run});
  }
  return jobs;
}

std::vector<CheckJob> exact_checks(const Generated& small, const Generated& big) {
  std::vector<CheckJob> jobs = checks_of(small, Order::rows, Pruning::none);
  // Each kernel's two puzzles stand together in the report.
  auto place = jobs.begin();
  for (const CheckJob& job : checks_of(big, Order::rows, Pruning::none))
    place = jobs.insert(place + 1, job) + 1;
  std::ranges::move(checks_of(small, Order::automatic, Pruning::look_ahead), std::back_inserter(jobs));
  return jobs;
}

}  // namespace edgematch::detail
