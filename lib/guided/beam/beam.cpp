#include "guided/beam/beam.hpp"

#include <cmath>

#include "guided/host/host_beams.hpp"
#include "guided/kernel/member_format.hpp"
#include "guided/pass.hpp"

namespace edgematch::detail {

/// The beams of a plan's outlines share a pass's width by their starts.
static double share_of_pass(const PassShape& shape, Width width) {
  // A narrower beam takes no less time.
  constexpr double least_width = 64;
  double starts = 0;
  for (const Outline& outline : shape.plan->outlines) starts += static_cast<double>(outline.starts.size());
  if (shape.plan->outlines.size() < 2) return 1;
  return std::min(
      std::max(static_cast<double>(shape.starts.size()) / starts, least_width / static_cast<double>(width)),
      1.0);
}

Beam::Beam(const PassShape& shape, Width width, std::optional<BeamEnd> end)
    : shape_(shape),
      last_depth_(end ? end->depth : plan().depth()),
      is_narrow_(detail::is_narrow(plan(), width)),
      is_proof_(detail::is_proof(plan(), width)),
      allows_all_faults_(is_proof_ || (!end && exhaustive_width(plan(), width, shape.order))),
      widths_(level_widths(plan(), width)),
      peak_(static_cast<double>(width)),
      is_cut_(!allows_all_faults_),
      share_by_level_(plan().depth()),
      kept_by_level_(plan().depth()) {
  if (allows_all_faults_ || end) {
    std::ranges::fill(widths_, is_proof_ ? HUGE_VAL : peak_);
  } else {
    const double share = share_of_pass(shape, width);
    peak_ *= share;
    for (double& own : widths_) own *= share;
  }
  plan_splits();
  if (end && end->depth > 0) widths_[end->depth - 1] = std::min(end->width, peak_);
}

void Beam::plan_splits() {
  // A split at the root would leave whole shards empty, and one at the end would give all nodes to the
  // first.
  std::vector<double> tree(plan().widest_level / 2, 1);
  if (!is_narrow_) {
    // Units must not depend on cuts, so they are dealt while the tree is still narrower than the pass.
    constexpr std::size_t sample = 512;
    const auto is_full = [&](int level, double nodes) { return nodes >= widths_[level]; };
    tree = tree_widths(
        {shape_.plan, shape_.order, 1, 0, shape_.starts}, allows_all_faults_, sample,
        [&](int level, double nodes) { return level + 1 >= last_depth_ || is_full(level, nodes); });
    if (tree.empty() || !is_full(static_cast<int>(tree.size()) - 1, tree.back())) {
      if (!tree.empty()) tree.erase(std::ranges::max_element(tree) + 1, tree.end());
      peak_ = tree.empty() ? 1 : tree.back();
      is_cut_ = false;
    }
  }
  // Only the nodes that a stage makes can be dealt.
  tree.resize(std::max<std::size_t>(tree.size(), shape_.first_depth() + 1), 1);
  splits_ = splits_for(tree);
}

void Beam::scout_once(const BeamRoom& room, const std::function<bool(double)>& scout) {
  constexpr double most_share = 1.0 / 16;
  const std::lock_guard lock(scouting_);
  if (is_cut_ && !has_scouted_ && peak_ > room.members / (is_narrow_ ? 1.0 : 2.0))
    has_scouted_ = scout(std::min(room.members / 4.0 / peak_, most_share));
}

int Beam::most_levels(int depth) const {
  const FullRecipe& recipe = plan().recipe;
  const double wanted =
      depth < plan().widest_level || is_proof_ ? recipe.stage_levels : recipe.late_stage_levels;
  int levels = std::min({static_cast<int>(wanted), MemberFormat(plan()).fields, last_depth_ - depth,
                         std::max(plan().first_kept_depth() - depth, 1)});
  for (const UnitSplit& split : splits_) {
    if (split.depth > depth && !is_narrow_) levels = std::min(levels, split.depth - depth);
  }
  return levels;
}

double Beam::quota(int level, double more_share) const {
  if (is_proof_) return HUGE_VAL;
  const std::lock_guard lock(mutex_);
  // Earlier batches met other cuts, and so kept too many nodes or too few. The next ones make up for that.
  const double due = widths_[level] * share_by_level_[level];
  return widths_[level] * more_share + std::max(2 * due - kept_by_level_[level], due / 2);
}

bool Beam::is_overfilled_by(const WalkRequest& request, const Walked& walked) const {
  constexpr double most_excess = 2.5;
  for (int index = 0; index < request.levels; ++index) {
    const double due = widths_[request.stage->first_level() + index] * request.slice.share();
    if (walked.nodes[index] > most_excess * due) return true;
  }
  return false;
}

std::optional<StageHistory> Beam::history_at(int depth) const {
  const std::lock_guard lock(mutex_);
  const auto found = stages_.find(depth);
  return found == stages_.end() ? std::nullopt : std::optional(found->second);
}

bool Beam::replace_stage(const Stage* old, const std::shared_ptr<const Stage>& stage) {
  StageHistory history{stage};
  for (int index = 0; index < stage->length(); ++index) history.seen.emplace_back(stage->level(index).window);
  const std::lock_guard lock(mutex_);
  StageHistory& own = stages_[stage->first_level()];
  if (own.stage.get() != old) return false;
  own = std::move(history);
  return true;
}

std::optional<StageGuide> Beam::settled_guide(const StageHistory& history, double members) const {
  constexpr double least_history = 8;
  if (history.members < (is_proof_ ? 1 : least_history * members)) return std::nullopt;
  StageGuide guide{history.stage, {}, history.nodes / history.members};
  for (int index = 0; index < history.stage->length() && !is_proof_; ++index) {
    const RankHistogram& seen = history.seen[index];
    const double nodes = quota(history.stage->first_level() + index, 0);
    guide.cuts[index] = seen.with_floor(seen.cut_for(nodes).value_or(NO_CUT));
  }
  return guide;
}

void Beam::learn(const WalkRequest& request, const Walked& walked, double members, double share) {
  // A sample misses the rare members with very many children, so its counts are scaled to the real ones. With
  // fewer nodes than this in the sample, that would be mostly chance.
  constexpr double few = 8;
  const Stage& stage = *request.stage;
  const double weight = request.sample_weight();
  const std::lock_guard lock(mutex_);
  StageHistory& history = stages_.at(stage.first_level());
  // The stage may have been replaced meanwhile.
  if (history.stage->origin() != stage.origin() || history.stage->length() != stage.length()) return;
  history.members += members;
  history.nodes += std::ranges::max(walked.nodes);
  for (int index = 0; index < request.levels; ++index) {
    const int level = stage.first_level() + index;
    share_by_level_[level] += share;
    kept_by_level_[level] += walked.nodes[index];
    if (is_proof_) continue;
    RankHistogram sample(stage.level(index).window);
    sample.add(walked.histogram(index), 1);
    const LevelCut used = request.cuts[index];
    RankHistogram& seen = history.seen[index];
    seen.add_with_tail(walked.histogram(index),
                       (walked.nodes[index] + few * weight) / (sample.above(used.cut) + few), used.floor);
  }
}

void Beam::note_end(int level, const UnitFilter& filter, double part) {
  const std::lock_guard lock(mutex_);
  for (; level < plan().depth(); ++level) share_by_level_[level] += part * filter.share_at(level);
}

}  // namespace edgematch::detail
