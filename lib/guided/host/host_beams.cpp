#include "guided/host/host_beams.hpp"

#include "guided/constants.hpp"
#include "guided/host/sample_beam.hpp"
#include "guided/pass.hpp"
#include "plan/sampling.hpp"

namespace edgematch::detail {

static std::vector<SampleBeam::Room> rooms_of(const GuidedPlan& plan, Width width) {
  const std::vector<double> widths = level_widths(plan, width);
  std::vector<SampleBeam::Room> rooms;
  rooms.reserve(widths.size());
  for (int level = 0; level < plan.depth(); ++level)
    rooms.push_back({widths[level], plan.faults_at(level), plan.limits[level]});
  return rooms;
}

PartialBoard finish_on_host(const GuidedPlan& plan, PartialBoard start, Width width) {
  const auto rooms = rooms_of(plan, width);
  const std::size_t first_level = start.path().size();
  // With room for every node, each member is a real one.
  SampleBeam beam(std::move(start), UINT32_MAX, 0);
  bool keeps_limits = true;
  for (SampleBeam::Room room : std::span(rooms).subspan(first_level)) {
    keeps_limits = keeps_limits && beam.grow(room);
    room.limits = {};
    if (!keeps_limits && !beam.grow(room)) break;
  }
  const auto members = beam.members();
  return std::min_element(members.begin(), members.end(),
                          [](const auto& a, const auto& b) { return a.board.faults() < b.board.faults(); })
      ->board;
}

std::vector<double> tree_widths(const PassShape& shape, bool allows_all_faults, std::size_t sample,
                                const std::function<bool(int, double)>& is_enough) {
  const GuidedPlan& plan = *shape.plan;
  SampleBeam beam(shape, sample);
  std::vector<double> widths(shape.first_depth(), 1);
  for (int level = shape.first_depth(); level < plan.depth(); ++level) {
    if (!beam.grow(
            {HUGE_VAL, allows_all_faults ? Faults::several : plan.faults_at(level), plan.limits[level]}))
      break;
    if (is_enough(level, widths.emplace_back(beam.width()))) break;
  }
  return widths;
}

PassForecast forecast_pass(const GuidedPlan& plan, const MeritTable& true_merit, Width width,
                           std::size_t members) {
  const PassShape shape = shape_of(plan, {}, width);
  const Tree tree(plan.problem, {.order = squares_of(*shape.order), .pin = {}});
  const std::size_t sample = std::clamp(members * guided::forecast_steps_per_member / steps_to_a_leaf(tree),
                                        guided::least_forecast_sample, members);
  SampleBeam beam(PartialBoard(shape), sample, shape.salt, &true_merit);
  PassForecast forecast;
  const auto rooms = rooms_of(plan, width);
  int level = 0;
  for (; level < plan.depth() && beam.grow(rooms[level]); ++level) forecast.nodes += beam.width();
  // Every beam dies out where its tree narrows. If it does so sooner, its cuts have led it to a dead end.
  forecast.share_kept = level < plan.widest_level && beam.share_kept() < 1 ? 0 : beam.share_kept();
  return forecast;
}

}  // namespace edgematch::detail
