#include "guided/beam/descent.hpp"
#include "guided/beam/host_walker.hpp"
#include "guided/jobs/jobs.hpp"
#include "guided/kernel/device_walker.hpp"

namespace edgematch::detail {

static CheckJob check_of(const Puzzle& puzzle, std::optional<Goal> goal) {
  constexpr Width narrow{400};
  constexpr Width wide{1'000'000'000'000};
  const auto plan = std::make_shared<const GuidedPlan>(CheckedProblem(puzzle), goal, Strategy{});
  HostWalker host;
  const PassCounts known = count_pass(host, shape_of(*plan, {}, narrow), narrow);
  const auto run = [=](const DevicePool& pool, Device& device, DeviceStatistics& timed) {
    DeviceWalker walker(device, pool.sources, pool.tuning, *plan);
    expect(count_pass(walker, shape_of(*plan, {}, narrow), narrow) == known,
           "its count of a known pass differs");
    walker.describe(timed);
    timed.nodes = known.nodes();
    // A device that is so slow would spend minutes on a wide pass's scout.
    if (timed.busy > 2 * timed_check) return known.nodes();
    bool is_scouting = true;
    const auto goes_on = [&](const DescentOutcome& so_far) {
      walker.describe(timed);
      // The scout's nodes are not counted, so neither is its time.
      is_scouting = is_scouting && so_far.counts.nodes() == 0;
      if (is_scouting) timed = {};
      return timed.busy < timed_check;
    };
    timed.nodes = count_pass(walker, shape_of(*plan, {}, wide), wide, {0, pass_units}, goes_on).nodes();
    return known.nodes();
  };
  return {"guided", puzzle.size, run};
}

std::vector<CheckJob> guided_checks(const Puzzle& small, const Puzzle& big) {
  return {check_of(small, {}), check_of(big, Goal::joins), check_of(big, Goal::pieces)};
}

}  // namespace edgematch::detail
