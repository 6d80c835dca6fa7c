#include "guided/beam/descent.hpp"
#include "guided/beam/host_walker.hpp"
#include "guided/depth_first/cut_search.hpp"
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

/// The known subtree lies below a start of the planted board.
static CheckJob depth_first_check_of(const Generated& made) {
  constexpr std::uint64_t most_known_nodes = 500'000;
  constexpr Width wide{1'000'000'000'000};
  const auto plan = std::make_shared<const GuidedPlan>(CheckedProblem(made.puzzle), std::nullopt, Strategy{});
  const auto cut_tree = std::make_shared<const CutTree>(*plan, *shape_of(*plan, {}, wide).order);
  Path root;
  for (const Square square : cut_tree->exact().spec.order)
    root.push_back(move_of(made.planted[square].value()));
  KnownAnswer known;
  for (; const auto answer = count_if_small(cut_tree->tree(), root, most_known_nodes); root.pop_back()) {
    if (answer->count.nodes > known.count.nodes) known = *answer;
  }
  const auto run = [=](const DevicePool& pool, Device& device, DeviceStatistics& timed) {
    CutSearch search(pool, device, cut_tree);
    search.check(known);
    search.describe(timed);
    timed = {};
    CutPass pass(shape_of(*plan, {}, wide), wide, cut_tree);
    const auto goes_on = [&](const DescentOutcome&) {
      search.describe(timed);
      return timed.busy < timed_check;
    };
    for (std::uint64_t end = 0; timed.busy < timed_check && end < pass_units;) {
      const std::uint64_t first = std::exchange(end, std::min(end + pass.units_per_descent(), pass_units));
      timed.nodes += search.descend(pass, {first, end}, {{}, {}, goes_on}).counts.nodes();
    }
    return known.count.nodes;
  };
  return {"guided", made.puzzle.size, run};
}

std::vector<CheckJob> guided_checks(const Generated& small, const Puzzle& big) {
  return {check_of(small.puzzle, {}), depth_first_check_of(small), check_of(big, Goal::joins),
          check_of(big, Goal::pieces)};
}

}  // namespace edgematch::detail
