#include "guided/depth_first/cut_pass.hpp"

#include "exact/task_pool.hpp"
#include "guided/constants.hpp"
#include "guided/host/sample_beam.hpp"
#include "guided/pass.hpp"

namespace edgematch::detail {
namespace {

/// Walks the top of a tree, and drops each node as soon as its digits put it outside the units.
class Dealer {
 public:
  Dealer(const Tree& tree, const UnitFilter& filter, int depth) : tree_(tree) {
    for (int level = 0; level < depth; ++level) dealings_.push_back(filter.dealing(level, level + 1));
    dealt.nodes_by_level.resize(depth);
  }

  void expand(const NodeState& state, uint hash) {
    const std::size_t level = path_.size();
    tree_.for_each_child(path_, state, [&](Move move) {
      if ((hash & FOREIGN) == 0) ++dealt.nodes_by_level[level];
      uint own = hash + move * hash_factor_of(narrow(level));
      if (!deal_to_unit(&own, &dealings_[level], narrow(level + 1))) return;
      path_.push_back(move);
      if (path_.size() == dealings_.size()) {
        dealt.roots.push_back(path_);
      } else {
        NodeState next = state;
        tree_.advance(next, path_);
        expand(next, own);
      }
      path_.pop_back();
    });
  }

  DealtRoots dealt;

 private:
  const Tree& tree_;
  std::vector<Dealing> dealings_;
  Path path_;
};

/// With no cuts, a depth-first search would spend many launches on the poorest boards of the last levels. So
/// the first ones are those of a small sample of the beam.
MeritCuts guessed_cuts(const PassShape& shape, const CutTree& tree, std::span<const double> widths) {
  constexpr std::size_t sample = 256;
  const GuidedPlan plan = with_side_merit(*shape.plan);
  SampleBeam beam(PartialBoard({&plan, shape.order, shape.salt}), sample, shape.salt);
  MeritCuts cuts(widths.size());
  for (std::size_t level = 0; level + 1 < cuts.size() && beam.grow({widths[level]}); ++level) {
    if (beam.was_cut()) cuts[level] = tree.merit_of(shape, beam.members().back().board.path());
  }
  return cuts;
}

}  // namespace

CutPass::CutPass(const PassShape& shape, Width width, std::shared_ptr<const CutTree> tree)
    : shape_(shape),
      tree_(std::move(tree)),
      widths_(level_widths(*shape.plan, width, tree_->level_nodes())),
      seen_(widths_.size()) {
  const auto whole = tree_->level_nodes();
  const std::size_t uncut = std::ranges::mismatch(whole, widths_, std::less{}).in1 - whole.begin();
  is_cut_ = uncut + 1 < whole.size();
  // Units must not depend on cuts, so they are dealt while the tree is still narrower than the pass.
  const auto top = whole.first(std::max<std::size_t>(uncut, 1));
  const double nodes = std::min(nodes_of_pass(*shape.plan, width), tree_->exact().profile.nodes());
  const double per_root =
      guided::most_nodes_per_root * (nodes > guided::long_pass_nodes ? guided::long_pass_root_factor : 1);
  roots_ = std::min(std::max(nodes / per_root, guided::least_roots), std::ranges::max(top));
  const auto last = std::ranges::find_if(top, [&](double here) { return here >= roots_; });
  roots_ = std::max(*last, 1.0);
  splits_ = splits_for({top.begin(), last + 1});
  if (is_cut_) guessed_cuts_ = guessed_cuts(shape, *tree_, level_widths(*shape.plan, width));
}

std::uint64_t CutPass::units_per_descent() const {
  constexpr double most_growth = 3;
  const std::lock_guard lock(mutex_);
  const double roots = std::clamp(is_cut_ ? most_growth * share_ * roots_ : roots_,
                                  guided::first_descent_roots, 0.75 * TaskPool::most_subtrees);
  return std::max(static_cast<std::uint64_t>(std::min(roots / roots_, 1.0) * pass_units), std::uint64_t{1});
}

DealtRoots CutPass::deal(UnitRange units) const {
  const UnitFilter filter(splits_, units, false);
  Dealer dealer(tree_->tree(), filter, splits_.back().depth);
  // Each seed meets the nodes in another order.
  dealer.expand(tree_->tree().state_after({}), (shape_.salt & ~uint{MEMBER_FLAGS}) | filter.root_flags());
  return std::move(dealer.dealt);
}

MeritCuts CutPass::cuts_by_sample() const {
  MeritCuts cuts(widths_.size());
  // The last level's nodes are solutions.
  for (std::size_t level = 0; level + 1 < cuts.size(); ++level)
    cuts[level] = seen_[level].cut_for(widths_[level] * (is_cut_ ? share_ : 1));
  return cuts;
}

MeritCuts CutPass::start(double share) {
  const std::lock_guard lock(mutex_);
  MeritCuts cuts = guessed_cuts_ ? *guessed_cuts_ : cuts_by_sample();
  share_ += share;
  return cuts;
}

MeritCuts CutPass::cuts(const MeritCuts& at_start) const {
  const std::lock_guard lock(mutex_);
  MeritCuts cuts = cuts_by_sample();
  for (std::size_t level = 0; level < cuts.size(); ++level)
    cuts[level] = std::max(cuts[level], at_start[level]);
  return cuts;
}

void CutPass::learn(const MeritSample& sample) {
  const std::lock_guard lock(mutex_);
  for (std::size_t level = 0; level < seen_.size(); ++level) seen_[level].add(sample[level]);
  guessed_cuts_.reset();
}

}  // namespace edgematch::detail
