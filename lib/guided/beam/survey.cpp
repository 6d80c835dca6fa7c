#include "guided/beam/survey.hpp"

#include <cmath>

namespace edgematch::detail {
namespace {

/// So many members give the mean gains to about a fiftieth of a nat.
constexpr double members_for_gains = 64;
/// A stage ends once it has this many nodes for each member, since such growth overflows the kernel's tiles.
/// A few thousand nodes are always few enough.
constexpr double most_stage_growth = 16;
constexpr double few_stage_nodes = 4096;
/// A sample is likely to miss the best member, so a stage ends before one could own this share of a level.
constexpr double most_member_share = 1.0 / 4;
/// A level allows faults before its time if matching moves fill less than this share of it.
constexpr double starved_share = 1.0 / 64;
/// A histogram's window starts this far below the last level's cut.
constexpr int window_below = 32 * merit_unit;

/// Replaying all their moves would take longer than a GPU's walk, so only the first member is checked in
/// full.
std::vector<TracedMember> sample_members(StageWalker& walker, const PassShape& shape,
                                         const Members& members) {
  std::vector<TracedMember> sample;
  for (double share = members_for_gains / members.count; sample.empty(); share *= 2) {
    walker.trace(members, {.sample_limit = hash_limit(share), .takes_foreign = true}, [&](auto& traced) {
      std::ranges::move(traced, std::back_inserter(sample));
      return true;
    });
    expect(share < 1 || sample.size() == members.count, "it lost a board");
  }
  checked_node(shape, sample.front());
  const MeritTable& merit = shape.plan->merit;
  for (const TracedMember& member : sample) {
    for (std::size_t colour = 1; colour < member.stocks.size(); ++colour) {
      expect(member.stocks[colour] >= merit.empty_stocks[colour] && member.stocks[colour] < merit.stocks,
             "a board has a stock that none can have");
    }
  }
  return sample;
}

class Survey {
 public:
  Survey(StageWalker& walker, const Beam& beam, const Members& members, const BatchContext& context)
      : walker_(walker),
        beam_(beam),
        members_(members),
        context_(context),
        request_{.sample_limit = context.samples_all ? UINT32_MAX : sample_limit_for(members.count)} {}

  /// For a stage that other batches have been through.
  StageGuide follow(const StageHistory& history) {
    const std::shared_ptr<const Stage>& stage = history.stage;
    const std::vector<RankHistogram>& seen = history.seen;
    request_.stage = stage.get();
    for (int index = 0; index < stage->length(); ++index) {
      const int start =
          seen[index].cut_for(quota_at(index)).value_or(stage->level(index).window + window_below);
      while (!find_cut(index, seen[index], start, merit_unit / 2)) thin_sample();
    }
    return guide(stage);
  }

  StageGuide plan() {
    bool was_cut = context_.was_cut;
    const auto stage =
        std::make_shared<Stage>(beam_.shape(), sample_members(walker_, beam_.shape(), members_));
    request_.stage = stage.get();
    while (stage->length() < beam_.most_levels(members_.depth) &&
           nodes_ <= std::max(most_stage_growth * members_.count, few_stage_nodes) &&
           add_level(*stage, was_cut))
      was_cut = was_cut || request_.cuts[stage->length() - 1].cut != NO_CUT;
    return guide(stage);
  }

 private:
  [[nodiscard]] double quota_at(int index) const {
    return beam_.quota(members_.depth + index, context_.share * context_.alike);
  }

  [[nodiscard]] StageGuide guide(const std::shared_ptr<const Stage>& stage) const {
    StageGuide guide{stage, {}, most_nodes_ / members_.count};
    for (int index = 0; index < stage->length(); ++index)
      guide.cuts[index] = RankHistogram(stage->level(index).window).with_floor(request_.cuts[index].cut);
    return guide;
  }

  void thin_sample() {
    expect(request_.sample_limit > 0, "one board has more children than there are moves");
    request_.sample_limit /= 2;
  }

  /// Returns false if the level has too many children for this stage to have it. It allows more faults while
  /// it is starved.
  bool add_level(Stage& stage, bool was_cut) {
    const int index = stage.length();
    const int centre = centre_;
    const double reach = reach_;
    const double parents = index == 0 ? members_.count : nodes_;
    for (Faults faults = beam_.faults_at(members_.depth + index);;
         faults = faults == Faults::none ? Faults::one : Faults::several) {
      stage.add_level(faults, centre - window_below);
      const RankHistogram blank(stage.level(index).window);
      bool fits = find_cut(index, blank, centre, 2 * merit_unit);
      for (; !fits && index == 0; fits = find_cut(index, blank, centre, 2 * merit_unit)) thin_sample();
      const bool is_starved = nodes_ * context_.alike <= (was_cut ? starved_share * quota_at(index) : 0);
      reach_ = reach * std::max(children_ / std::max(parents, 1.0), 1.0);
      if (index > 0 && request_.sample_limit < UINT32_MAX && reach_ > most_member_share * members_.count)
        fits = false;
      if (fits && (!is_starved || faults == Faults::several || !beam_.plan().allows_faults())) return true;
      stage.drop_level();
      if (!fits) return false;
    }
  }

  /// Ranks the level's children from `depth` below `start` up, and lower if those are too few. Returns false
  /// if they do not fit.
  bool find_cut(int index, const RankHistogram& earlier, int start, int depth) {
    const double quota = quota_at(index);
    const double weight = request_.sample_weight();
    request_.levels = index + 1;
    // With faults a node has hundreds of children, so the survey looks no deeper than it must.
    if (!request_.stage->level(index).allows_faults() || std::isinf(quota)) depth = MOST_RANK;
    for (;; depth += std::max(merit_unit, depth / 4)) {
      const int floor = earlier.floor_below(start, depth);
      request_.cuts[index] = {floor, floor};
      const Walked walked = walker_.walk(members_, request_);
      if (!walked.fits) return false;
      RankHistogram all = earlier;
      all.add(walked.histogram(index), weight * context_.alike);
      RankHistogram own(request_.stage->level(index).window);
      own.add(walked.histogram(index), weight);
      const int cut =
          std::max(all.cut_for(quota), own.cut_for(context_.most_nodes.value_or(HUGE_VAL))).value_or(NO_CUT);
      if (cut < floor) continue;

      request_.cuts[index] = {cut, cut};
      children_ = own.above(floor);
      nodes_ = own.above(cut);
      most_nodes_ = std::max(most_nodes_, nodes_);
      centre_ = std::max(own.cut_for(nodes_ / 2).value_or(centre_), LEAST_RANK + window_below);
      return true;
    }
  }

  StageWalker& walker_;
  const Beam& beam_;
  const Members& members_;
  const BatchContext& context_;
  WalkRequest request_;
  /// Of the last level that has its cut: the children that it ranked, the nodes that it keeps, and their
  /// middle rank.
  double children_ = 0;
  double nodes_ = 0;
  int centre_ = USUAL_RANK;
  double most_nodes_ = 0;
  /// The nodes that a member would have there if none were cut.
  double reach_ = 1;
};

/// A stage that was planned for a poor batch may rank a good one beyond its histograms, where nothing is cut.
bool is_outgrown(const StageGuide& guide) {
  for (int index = 0; index < guide.stage->length(); ++index) {
    if (guide.cuts[index].cut >= guide.stage->level(index).window + ((BINS - 1) << NOISE_BITS)) return true;
  }
  return false;
}

}  // namespace

std::uint32_t sample_limit_for(double members) {
  return hash_limit(std::clamp(members / 32, 1024.0, 16384.0) / std::max(members, 1.0));
}

std::shared_ptr<const Stage> Surveyor::fitted(const std::shared_ptr<const Stage>& planned,
                                              const Members& members) {
  // A proof cuts nothing, so its losses do not matter.
  if (beam_.is_proof()) return planned;
  Fit& fit = fits_[members.depth];
  if (fit.planned != planned || fit.members > members_per_fit_)
    fit = {planned,
           std::make_shared<Stage>(planned->fitted_to(sample_members(walker_, beam_.shape(), members)))};
  fit.members += members.count;
  return fit.stage;
}

StageGuide Surveyor::guide_for(const Members& members, const BatchContext& context) {
  for (;;) {
    std::optional<StageHistory> history = beam_.history_at(members.depth);
    const auto planned = history ? history->stage : nullptr;
    if (history) {
      history->stage = fitted(planned, members);
      auto guide = context.most_nodes || context.samples_all
                       ? std::nullopt
                       : beam_.settled_guide(*history, members.count * context.alike);
      if (!guide) guide = Survey(walker_, beam_, members, context).follow(*history);
      if (!is_outgrown(*guide)) return std::move(*guide);
    }
    StageGuide guide = Survey(walker_, beam_, members, context).plan();
    if (beam_.replace_stage(planned.get(), guide.stage)) return guide;
  }
}

}  // namespace edgematch::detail
