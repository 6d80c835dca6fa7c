#include "guided/cuts/pilot.hpp"
#include "guided/jobs/jobs.hpp"

namespace edgematch::detail {

static CheckJob check_of(const Puzzle& puzzle, std::optional<Goal> goal, Pruning pruning) {
  const auto plan = std::make_shared<const GuidedPlan>(CheckedProblem(puzzle), goal, Strategy{}, pruning);
  const Pass narrow = pilot_pass(*plan, {}, Width{1000}, {});
  const Pass wide = pilot_pass(*plan, {}, Width{1'000'000'000}, {});
  const PassCounts known = count_on_host(narrow);
  const auto run = [=](const DevicePool& pool, Device& device, DeviceStatistics& timed) {
    PassWalker walker(device, pool.sources, pool.tuning, *plan);
    const auto solutions_only = [&] { return ReportLimits{plan->depth(), 0}; };
    const WalkHooks hooks{solutions_only, [&](const auto&, std::uint64_t nodes) {
                            walker.describe(timed);
                            return nodes <= known.nodes() || timed.busy < timed_check;
                          }};
    expect(walker.walk(narrow, {0, pass_units}, hooks).counts == known, "its count of a known pass differs");
    timed = {};
    timed.nodes = walker.walk(wide, {0, pass_units}, hooks).counts.nodes();
    return known.nodes();
  };
  return {"guided", puzzle.size, run};
}

std::vector<CheckJob> guided_checks(const Puzzle& small, const Puzzle& big) {
  return {check_of(small, {}, Pruning::none), check_of(small, {}, Pruning::look_ahead),
          check_of(big, Goal::joins, Pruning::none)};
}

}  // namespace edgematch::detail
