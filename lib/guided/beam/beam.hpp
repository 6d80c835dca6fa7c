#pragma once

// One pass in one order: its stages, and what its levels have seen. Each cut keeps the best `width x share`
// of all the children that its level has seen, where `share` is the part of the tree that has come that far.
// So a lucky part of the tree gets more than its share of the nodes, as it would in one beam of the whole
// width. Several devices may use a beam at once.
#include <map>
#include <mutex>

#include "guided/beam/rank_histogram.hpp"
#include "guided/beam/stage_walker.hpp"
#include "guided/beam/unit_splits.hpp"

namespace edgematch::detail {

/// How to walk a batch that comes to a stage.
struct StageGuide {
  std::shared_ptr<const Stage> stage;
  StageCuts cuts{};
  /// The nodes of the stage's widest level for each member.
  double growth = 1;
};

/// What the batches that went through a stage have shown.
struct StageHistory {
  std::shared_ptr<const Stage> stage;
  std::vector<RankHistogram> seen{};
  double members = 0;
  /// Those at the widest level of each walk.
  double nodes = 0;
};

/// Ends a beam early, with a level of its own width.
struct BeamEnd {
  int depth = 0;
  double width = 0;
};

class Beam {
 public:
  Beam(const PassShape& shape, Width width, std::optional<BeamEnd> end = {});

  [[nodiscard]] const PassShape& shape() const { return shape_; }
  [[nodiscard]] const GuidedPlan& plan() const { return *shape_.plan; }
  [[nodiscard]] int last_depth() const { return last_depth_; }
  [[nodiscard]] bool is_narrow() const { return is_narrow_; }
  [[nodiscard]] bool is_proof() const { return is_proof_; }
  [[nodiscard]] Faults faults_at(int level) const {
    return allows_all_faults_ ? Faults::several : plan().faults_at(level);
  }
  /// About the most nodes that one level of the whole pass has.
  [[nodiscard]] double peak() const { return peak_; }
  /// The same for the first levels, if the pass widens after them.
  [[nodiscard]] double first_width() const {
    return is_cut_ ? widths_[std::min(shape_.first_depth(), plan().depth() - 1)] : peak_;
  }
  [[nodiscard]] UnitFilter filter_for(UnitRange units) const { return {splits_, units, is_narrow_}; }
  /// The first batches of a pass that needs many may be poor ones, whose stages would suit no others. So it
  /// calls `scout` first, with the share of the width for a narrow beam over the whole tree. That returns
  /// false if it was stopped. Other callers wait for it.
  void scout_once(const BeamRoom& room, const std::function<bool(double)>& scout);
  /// The most levels of a stage that starts at this depth.
  [[nodiscard]] int most_levels(int depth) const;
  /// How many of the children that a level has seen its cut should be below, once this further share of the
  /// tree has come.
  [[nodiscard]] double quota(int level, double more_share) const;
  /// True if, by this walk, one batch will give a level several times the nodes of the whole pass.
  [[nodiscard]] bool is_overfilled_by(const WalkRequest& request, const Walked& walked) const;

  /// Empty until a stage has been planned at this depth.
  [[nodiscard]] std::optional<StageHistory> history_at(int depth) const;
  /// `old` is null for the first stage at its depth. Returns false if another device has been quicker.
  bool replace_stage(const Stage* old, const std::shared_ptr<const Stage>& stage);
  /// The cuts that follow from a history. Empty if a batch of so many members could change them much, and so
  /// needs a survey.
  [[nodiscard]] std::optional<StageGuide> settled_guide(const StageHistory& history, double members) const;
  /// Takes in a walk of so many members, which are this share of the tree.
  void learn(const WalkRequest& request, const Walked& walked, double members, double share);
  /// Notes that a part of a range of units has no nodes from this level on.
  void note_end(int level, const UnitFilter& filter, double part);

 private:
  void plan_splits();

  PassShape shape_;
  int last_depth_;
  bool is_narrow_;
  bool is_proof_;
  bool allows_all_faults_;
  std::vector<double> widths_;
  double peak_ = 0;
  /// False if the whole tree is thought to fit in the pass.
  bool is_cut_;
  std::mutex scouting_;
  bool has_scouted_ = false;
  std::vector<UnitSplit> splits_;

  mutable std::mutex mutex_;
  std::map<int, StageHistory> stages_;
  std::vector<double> share_by_level_;
  std::vector<double> kept_by_level_;
};

}  // namespace edgematch::detail
