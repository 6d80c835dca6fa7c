#include "guided/beam/descent.hpp"

#include <cmath>
#include <numeric>

#include "guided/beam/survey.hpp"

namespace edgematch::detail {
namespace {

/// Cuts a batch into slices, if it does not fit whole. They are small enough to grow for a while before they
/// are sliced again, since only a few batches can wait at once.
class Slicer {
 public:
  /// `fill` is the share of the room that the whole batch is expected to take.
  explicit Slicer(double fill = 0) : most_share_(fill < most_fill ? 1 : 1 / (least_parts * fill)) {}

  [[nodiscard]] bool is_done() const { return start_ == all_hashes; }
  [[nodiscard]] double share_left() const { return static_cast<double>(all_hashes - start_) / all_hashes; }

  /// The first of as few equal parts of what is left as are small enough.
  [[nodiscard]] MemberSlice next() const {
    const double hashes = static_cast<double>(all_hashes - start_) / std::ceil(share_left() / most_share_);
    return {narrow(start_), narrow(std::max(static_cast<std::uint64_t>(hashes), std::uint64_t{1}) - 1)};
  }
  /// One member with many children must not keep all later slices small.
  void finished(MemberSlice slice, double fill) {
    start_ += slice.size + std::uint64_t{1};
    if (2 * least_parts * fill < 1) most_share_ *= 2;
  }
  void overflowed(MemberSlice slice) {
    expect(slice.size > 0, "one board has more children than there are moves");
    most_share_ = slice.share() / (least_parts + 1);
  }
  void give_up() { start_ = all_hashes; }

 private:
  static constexpr std::uint64_t all_hashes = std::uint64_t{1} << 32U;
  static constexpr double most_fill = 0.8;
  static constexpr double least_parts = 3;

  std::uint64_t start_ = 0;
  double most_share_;
};

class Descent {
 public:
  Descent(StageWalker& walker, Beam& beam, const BeamRoom& room, UnitRange units, const DescentHooks& hooks)
      : walker_(walker),
        beam_(beam),
        plan_(beam.plan()),
        room_(room),
        filter_(beam.filter_for(units)),
        hooks_(hooks),
        surveyor_(walker, beam, room),
        outcome_{.counts = PassCounts(plan_)} {}

  /// Plans the stages with a beam of this share of the width. Nothing of it is counted or learnt.
  bool scout(double share) {
    Members members = walker_.start(beam_.shape(), batch_of_starts(0), 0);
    for (bool was_cut = false; members.count > 0 && members.depth < beam_.last_depth();) {
      if (hooks_.goes_on && !hooks_.goes_on(outcome_)) return false;
      const std::uint32_t room = leaf_room(room_, beam_, members);
      const StageGuide guide = surveyor_.guide_for(members, {share, 1, room / 2.0, was_cut});
      was_cut =
          was_cut || std::ranges::any_of(guide.cuts, [](LevelCut level) { return level.cut != NO_CUT; });
      members =
          walker_.walk(members, {guide.stage.get(), guide.stage->length(), guide.cuts, {}, 0, room}).leaves;
    }
    return true;
  }

  DescentOutcome run() {
    beam_.scout_once(room_, [&](double share) { return outcome_.finished = scout(share); });
    const std::size_t starts = beam_.shape().starts.size();
    for (std::size_t first = 0; first < starts && outcome_.finished; first += room_.members) {
      const auto batch = batch_of_starts(first);
      const auto size = static_cast<double>(batch.size());
      go_on_from(walker_.start(beam_.shape(), batch, filter_.root_flags()),
                 size / static_cast<double>(starts), std::sqrt(static_cast<double>(starts - first) / size));
    }
    return std::move(outcome_);
  }

 private:
  [[nodiscard]] std::span<const Start> batch_of_starts(std::size_t first) const {
    const auto left = beam_.shape().starts.subspan(first);
    return left.first(std::min<std::size_t>(left.size(), room_.members));
  }

  /// `part` is the share of this descent that the members stand for. `alike` is as in BatchContext.
  void go_on_from(Members members, double part, double alike) {
    const int depth = members.depth;
    if (depth == beam_.last_depth()) return report(members);
    if (depth >= plan_.first_kept_depth()) report(members);
    // The next stage needs a batch for its members' parents, and another for their own boards.
    const bool can_wait = batches_held_ + 3 <= room_.batches;
    const double room = leaf_room(room_, beam_, members);
    BatchContext context{part * filter_.share_at(depth), alike,
                         can_wait ? std::nullopt : std::optional(room / 2), has_cut_level_};
    StageGuide guide = surveyor_.guide_for(members, context);
    for (Slicer slicer(guide.growth * members.count / room); !slicer.is_done() && outcome_.finished;) {
      const MemberSlice slice = slicer.next();
      std::optional<Members> leaves = walk_slice(members, context, guide, slice, part);
      leaves ? slicer.finished(slice, 1.0 * widest_ / room_.members) : slicer.overflowed(slice);
      outcome_.finished = outcome_.finished && (!hooks_.goes_on || hooks_.goes_on(outcome_));
      if (!leaves || leaves->count == 0 || !outcome_.finished) continue;
      if (!slicer.is_done() && !can_wait) {
        beam_.note_end(depth, filter_, part * slicer.share_left());
        slicer.give_up();
        outcome_.was_cut = true;
      }
      if (slicer.is_done()) members.storage.reset();
      const std::uint32_t held = slicer.is_done() ? 0 : 1;
      batches_held_ += held;
      // Luck is uneven, so the slices that wait count for less than their number.
      go_on_from(std::move(*leaves), part * slice.share(),
                 alike * std::sqrt(1 + slicer.share_left() / slice.share()));
      batches_held_ -= held;
    }
  }

  Walked walk(const Members& members, WalkRequest& request) {
    request.dealing = filter_.dealing(members.depth, members.depth + request.levels);
    return walker_.walk(members, request);
  }

  /// Returns the leaves, or nothing if the slice must be divided. Replaces the guide if it proves wrong.
  std::optional<Members> walk_slice(const Members& members, BatchContext& context, StageGuide& guide,
                                    MemberSlice slice, double part) {
    const double taken = members.count * slice.share();
    WalkRequest request{.stage = guide.stage.get(),
                        .levels = guide.stage->length(),
                        .cuts = guide.cuts,
                        .slice = slice,
                        .sample_limit = beam_.is_proof() ? 0 : sample_limit_for(taken),
                        .leaf_room = leaf_room(room_, beam_, members)};
    Walked walked = walk(members, request);
    // One member may be too much alone, and then takes a shorter stage.
    while (!walked.fits && taken < 2 && request.levels > 1) {
      request.levels /= 2;
      walked = {};
      walked = walk(members, request);
    }
    if (!walked.fits) return std::nullopt;
    // The sample may have missed the few members that have most of the children.
    if (beam_.is_overfilled_by(request, walked) && !std::exchange(context.samples_all, true)) {
      walked = {};
      guide = surveyor_.guide_for(members, context);
      return walk_slice(members, context, guide, slice, part);
    }

    beam_.learn(request, walked, taken, part * slice.share() * filter_.share_at(members.depth));
    widest_ = std::ranges::max(walked.nodes);
    int deepest = 0;
    for (int index = 0; index < request.levels; ++index) {
      outcome_.counts.nodes_by_depth[members.depth + index] += walked.own_nodes[index];
      has_cut_level_ = has_cut_level_ || request.cuts[index].cut != NO_CUT;
      if (has_cut_level_ || (plan_.allows_faults() && guide.stage->level(index).faults != Faults::several))
        outcome_.was_cut = true;
      if (walked.nodes[index] > 0) deepest = index + 1;
    }
    if (walked.leaves.count > 0) return std::move(walked.leaves);
    walked = {};
    beam_.note_end(members.depth + request.levels, filter_, part * slice.share());
    // Leaves that went to other units are no dead ends.
    if (deepest < std::exchange(request.levels, deepest)) report_dead_ends(members, request);
    return Members{};
  }

  /// `request` is for the deepest level that has nodes.
  void report_dead_ends(const Members& members, WalkRequest request) {
    if (members.depth + request.levels < std::max(hooks_.report_limits().least_depth, 1)) return;
    if (request.levels == 0) return report(members);
    request.dealing = {};
    // If they do not fit, some of them will do, since they are all as deep.
    for (Slicer slicer; !slicer.is_done();) {
      request.slice = slicer.next();
      const Walked walked = walker_.walk(members, request);
      if (walked.fits && walked.leaves.count > 0) return report(walked.leaves);
      walked.fits ? slicer.finished(request.slice, 0) : slicer.overflowed(request.slice);
    }
  }

  void report(const Members& members) {
    constexpr double enough_alike = 256;
    const std::vector<std::uint64_t> by_faults = walker_.tally(members);
    if (members.depth == plan_.depth()) {
      std::vector<std::uint64_t>& leaves = outcome_.counts.leaves_by_faults;
      std::ranges::transform(by_faults, leaves, leaves.begin(), std::plus{});
    }
    const ReportLimits limits = hooks_.report_limits();
    const auto best = std::ranges::find_if(by_faults, [](std::uint64_t count) { return count > 0; });
    const auto fewest = static_cast<int>(best - by_faults.begin());
    if (best == by_faults.end() || fewest > std::max(limits.most_faults, limits.kept_faults) ||
        !hooks_.on_boards)
      return;

    const int most_faults = std::clamp(limits.kept_faults, fewest, static_cast<int>(by_faults.size()) - 1);
    const std::uint64_t due = std::accumulate(best, by_faults.begin() + most_faults + 1, std::uint64_t{0});
    const double share =
        limits.takes_all || fewest <= limits.kept_faults ? 1 : enough_alike / static_cast<double>(due);
    std::uint64_t found = 0;
    walker_.trace(members, {most_faults, hash_limit(share)}, [&](std::vector<TracedMember>& traced) {
      found += traced.size();
      std::ranges::sort(traced, {}, &TracedMember::path);
      std::vector<PartialBoard> boards;
      boards.reserve(traced.size());
      for (const TracedMember& member : traced) boards.push_back(checked_node(beam_.shape(), member));
      hooks_.on_boards(boards);
      return outcome_.finished = found == due || !hooks_.goes_on || hooks_.goes_on(outcome_);
    });
    expect(found == due || share < 1 || !outcome_.finished, "it lost a board");
  }

  StageWalker& walker_;
  Beam& beam_;
  const GuidedPlan& plan_;
  BeamRoom room_;
  UnitFilter filter_;
  const DescentHooks& hooks_;
  Surveyor surveyor_;
  DescentOutcome outcome_;
  bool has_cut_level_ = false;
  /// The nodes of the last walk's widest level.
  std::uint32_t widest_ = 0;
  /// The batches above that wait with further slices.
  std::uint32_t batches_held_ = 0;
};

}  // namespace

DescentOutcome descend(StageWalker& walker, Beam& beam, const BeamRoom& room, UnitRange units,
                       const DescentHooks& hooks) {
  return Descent(walker, beam, room, units, hooks).run();
}

DescentOutcome descend_in_parts(StageWalker& walker, Beam& beam, UnitRange units, const DescentHooks& hooks) {
  const BeamRoom room = reserve_room(walker, beam);
  DescentOutcome all{.counts = PassCounts(beam.plan())};
  while (all.finished && units.size() > 0) {
    const std::uint64_t end = units.first + std::min(units_per_descent(room, beam), units.size());
    all += descend(walker, beam, room, {std::exchange(units.first, end), end}, hooks);
  }
  return all;
}

PassCounts count_pass(StageWalker& walker, const PassShape& shape, Width width, UnitRange units,
                      const std::function<bool(const DescentOutcome&)>& goes_on) {
  Beam beam(shape, width);
  return descend_in_parts(walker, beam, units,
                          {[&] {
                             return ReportLimits{shape.plan->depth(), 0};
                           },
                           {},
                           goes_on})
      .counts;
}

}  // namespace edgematch::detail
