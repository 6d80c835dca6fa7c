#include "guided/cuts/pilot.hpp"

#include <cmath>
#include <numeric>

#include "guided/cuts/node_sample.hpp"
#include "model/interrupted.hpp"
#include "plan/sampling.hpp"

namespace edgematch::detail {
namespace {

using namespace guided;

std::size_t sample_for(const GuidedPlan& plan, Width width) {
  if (plan.is_proof && width == proof_width) return smallest_sample;
  if (static_cast<double>(width) <= widest_exact) return static_cast<std::size_t>(2 * widest_exact);
  const double size =
      (plan.goal ? sample_per_root : hunt_sample_per_root) * std::sqrt(static_cast<double>(width));
  return std::clamp(static_cast<std::size_t>(size), smallest_sample,
                    plan.problem.has_fixed_pieces() ? largest_part_sample : largest_sample);
}

/// The nodes that a pass keeps at a level, unless it tapers there.
double widened(const GuidedPlan& plan, double full, int level) {
  const Widening widening = !plan.goal             ? hunt_widening
                            : plan.allows_faults() ? faulty_widening
                                                   : rows_widening;
  const int widest = plan.widest_level + 1;
  const double along = (level + 1.0) / (widest + widening.peak * (plan.depth() - widest));
  // Products round alike on every machine, unlike `pow`.
  double share = 1;
  for (int i = 0; i < widening.power; ++i) share *= along;
  return std::clamp(full * std::max(share, widening.least_share), std::min(full, least_narrowed_width), full);
}

/// What a pass of this width may hold at each level.
std::vector<SampleBeam::Room> rooms_of(const GuidedPlan& plan, Width width) {
  if (plan.is_proof && width == proof_width) {
    constexpr double trunk_width = 20'000;
    std::vector<SampleBeam::Room> rooms;
    for (const LevelLimits& limits : plan.limits)
      rooms.push_back({HUGE_VAL, trunk_width, Faults::several, limits});
    return rooms;
  }
  const auto full = static_cast<double>(width);
  const bool has_faults = plan.allows_faults();
  double tapered = std::max(least_narrowed_width, last_share * full);
  std::vector<SampleBeam::Room> rooms(plan.depth());
  for (int level = plan.depth() - 1; level >= 0; --level, tapered = std::min(tapered * taper, full)) {
    const Faults faults = level >= plan.depth() - levels_with_any_mismatches ? Faults::several
                          : level >= plan.widest_level                       ? Faults::one
                                                                             : Faults::none;
    const double untapered = widened(plan, full, level);
    rooms[level] = {has_faults ? std::min(tapered, untapered) : untapered, std::sqrt(full),
                    has_faults ? faults : Faults::none, plan.limits[level]};
  }
  return rooms;
}

double nodes_in(std::span<const SampleBeam::Room> rooms) {
  return std::accumulate(rooms.begin(), rooms.end(), 0.0,
                         [](double sum, const SampleBeam::Room& room) { return sum + room.width; });
}

using Members = std::vector<SampleBeam::Member>;

class Pilot {
 public:
  Pilot(const GuidedPlan& plan, Seed seed, Width width, const PilotHooks& hooks)
      : plan_(plan),
        hooks_(hooks),
        pass_{.shape = shape_of(plan, seed, width), .width = width, .levels = {}},
        rooms_(rooms_of(plan, width)),
        members_{{PartialBoard(pass_.shape)}},
        nodes_for_samples_(sample_budget()) {}

  Pass run() {
    const int apart = std::max(levels_between_samples, plan_.depth() / 8);
    for (int due = apart; due < plan_.depth() - apart / 2; due += apart) {
      for (int end = due; depth() < due && !has_died_out_ && room_between(0, end) <= nodes_for_samples_;)
        end = advance_to(end, due) ? due : halfway_to(end);
    }
    forecast_to(plan_.depth());
    pass_.nodes = plan_.share_walked() * std::accumulate(widths_.begin(), widths_.end(), 0.0);
    for (int level = 0; level < std::ssize(widths_); ++level) {
      if (widths_[level] >= std::min(well_filled, rooms_[level].width / 4)) pass_.depth_reached = level + 1;
    }
    // Every unit walks the trunk, but a whole board must belong to one alone.
    if (!pass_.levels.empty()) pass_.levels.back().trunk_cut = no_merit;
    return pass_;
  }

 private:
  /// The depth of the last sample of real nodes.
  [[nodiscard]] int depth() const { return static_cast<int>(members_.front().board.path().size()); }

  [[nodiscard]] double room_between(int first, int end) const {
    return nodes_in(std::span(rooms_).subspan(first, end - first));
  }

  [[nodiscard]] int halfway_to(int end) const { return (depth() + end + 1) / 2; }

  /// The nodes that a device may walk for samples. A hunt needs none, since its beam is cut at few levels.
  [[nodiscard]] double sample_budget() const {
    if (hooks_.walker == nullptr || !plan_.goal || static_cast<double>(pass_.width) <= widest_exact) return 0;
    if (!hooks_.is_brief) return most_sample_nodes;
    return std::min(brief_sample_share * room_between(0, plan_.depth()), most_brief_sample_nodes);
  }

  void check_stop() const {
    if (hooks_.should_stop && hooks_.should_stop()) throw Interrupted{};
  }

  /// Sets the cuts from the last sample on, and returns the spread of the last level.
  int forecast_to(int end) {
    pass_.levels.resize(depth());
    widths_.resize(depth());
    SampleBeam beam(members_, sample_for(plan_, pass_.width), pass_.shape.salt + depth());
    for (int level = depth(); level < end; ++level) {
      check_stop();
      const auto cuts = beam.grow(rooms_[level]);
      if (!cuts) break;
      pass_.levels.push_back(*cuts);
      widths_.push_back(beam.width());
    }
    // Where the forecast has died out, few nodes are left, and all of them are kept.
    pass_.levels.resize(end, {.fault_floor = any_merit, .any_floor = any_merit});
    return beam.spread();
  }

  /// Returns false if the forecast went too far wrong on the way. `due` is the end of the run of levels.
  bool advance_to(int end, int due) {
    nodes_for_samples_ -= room_between(0, end);
    const int spread = forecast_to(end);
    const bool is_one_level = end == depth() + 1;
    const double most_nodes = std::accumulate(widths_.begin(), widths_.begin() + depth(), 0.0) +
                              most_overshoot * room_between(depth(), end);
    const auto sample = sample_nodes(*hooks_.walker, pass_,
                                     {sample_for(plan_, pass_.width), spread,
                                      is_one_level ? HUGE_VAL : most_nodes, [&] { check_stop(); }});
    if (!sample) return false;
    if (sample->members.empty()) {
      has_died_out_ = is_one_level || std::ssize(widths_) < end;
      return false;
    }
    const auto found = static_cast<double>(sample->nodes_by_depth[end - 1]);
    const bool is_thin = std::ssize(widths_) == end && most_undershoot * found < widths_.back();
    // A thin beam is better than one that no sample at `due` has checked.
    if (is_thin && !is_one_level &&
        room_between(0, halfway_to(end)) + room_between(0, due) <= nodes_for_samples_)
      return false;
    members_ = sample->members;
    widths_.assign(sample->nodes_by_depth.begin(), sample->nodes_by_depth.begin() + end);
    return true;
  }

  const GuidedPlan& plan_;
  const PilotHooks& hooks_;
  Pass pass_;
  std::vector<SampleBeam::Room> rooms_;
  Members members_;
  double nodes_for_samples_;
  /// The nodes at each level: counted up to the last sample, and forecast from there.
  std::vector<double> widths_;
  bool has_died_out_ = false;
};

}  // namespace

Pass pilot_pass(const GuidedPlan& plan, Seed seed, Width width, const PilotHooks& hooks) {
  return Pilot(plan, seed, width, hooks).run();
}

double room_of_pass(const GuidedPlan& plan, Width width) { return nodes_in(rooms_of(plan, width)); }

PassForecast forecast_pass(const GuidedPlan& plan, const MeritTable& true_merit, Width width) {
  const PassShape shape = shape_of(plan, {}, width);
  const Tree tree(plan.problem, {.order = squares_of(*shape.order), .pin = {}});
  const std::size_t sample =
      std::clamp(most_forecast_steps / steps_to_a_leaf(tree), least_forecast_sample, forecast_sample);
  SampleBeam beam({{PartialBoard(shape)}}, sample, shape.salt, &true_merit);
  PassForecast forecast;
  const auto rooms = rooms_of(plan, width);
  int level = 0;
  for (; level < plan.depth() && beam.grow(rooms[level]); ++level)
    forecast.nodes += plan.share_walked() * beam.width();
  // Every beam dies out where its tree narrows. If it does so sooner, its cuts have led it to a dead end.
  forecast.share_kept = level < plan.widest_level && beam.share_kept() < 1 ? 0 : beam.share_kept();
  return forecast;
}

double forecast_proof(const GuidedPlan& plan, double enough) {
  SampleBeam beam({{PartialBoard(shape_of(plan, {}, proof_width))}}, proof_forecast_sample, 0);
  double nodes = 0;
  for (const SampleBeam::Room& room : rooms_of(plan, proof_width)) {
    if (nodes > enough || !beam.grow(room)) break;
    nodes += beam.width();
  }
  return nodes;
}

PartialBoard finish_on_host(const GuidedPlan& plan, PartialBoard start, Width width) {
  const auto rooms = rooms_of(plan, width);
  const std::size_t first_level = start.path().size();
  // With room for every node, each member is a real one.
  SampleBeam beam({{std::move(start)}}, UINT32_MAX, 0);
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

}  // namespace edgematch::detail
