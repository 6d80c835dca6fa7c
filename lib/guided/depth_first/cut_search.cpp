#include "guided/depth_first/cut_search.hpp"

namespace edgematch::detail {

CutSearch::CutSearch(const DevicePool& pool, Device& device, std::shared_ptr<const CutTree> tree)
    : tree_(std::move(tree)),
      search_(device, {pool.sources, tree_->exact(), {.collect = true, .by_depth = true}, {pool.tuning}}) {
  search_.describe(described_);
}

DescentOutcome CutSearch::descend(CutPass& pass, UnitRange units, const DescentHooks& hooks) {
  DescentOutcome outcome{.counts = PassCounts(*pass.shape().plan)};
  const MeritCuts at_start = pass.start(units.share());
  const RunHooks run_hooks{
      .on_leaves =
          [&](std::vector<Leaf>& leaves) {
            std::vector<PartialBoard> boards;
            boards.reserve(leaves.size());
            for (const Leaf& leaf : leaves) boards.push_back(tree_->checked_leaf(pass.shape(), leaf.path));
            outcome.counts.leaves_by_faults.front() += boards.size();
            if (hooks.on_boards) hooks.on_boards(boards);
          },
      .keep_going = [&](std::uint64_t, Seconds) { return !hooks.goes_on || hooks.goes_on(outcome); },
      .cuts = [&] { return pass.cuts(at_start); },
      .on_sample =
          [&](const MeritSample& sample) {
            pass.learn(sample);
            for (std::size_t level = 0; level < sample.size(); ++level) {
              outcome.counts.nodes_by_depth[level] += sample[level].nodes;
              outcome.was_cut = outcome.was_cut || sample[level].cut != 0;
            }
          }};

  const DealtRoots dealt = pass.deal(units);
  std::ranges::copy(dealt.nodes_by_level, outcome.counts.nodes_by_depth.begin());
  for (std::span<const Path> left = dealt.roots; !left.empty() && outcome.finished;) {
    const auto roots = left.first(std::min(left.size(), TaskPool::most_subtrees));
    left = left.subspan(roots.size());
    outcome.finished = search_.run({roots.begin(), roots.end()}, run_hooks).finished;
  }
  return outcome;
}

void CutSearch::describe(DeviceStatistics& statistics) {
  const DeviceStatistics before = described_;
  search_.describe(described_);
  statistics.kernel = described_.kernel + ", with cuts";
  statistics.lane_utilisation = described_.lane_utilisation;
  statistics.launches += described_.launches - before.launches;
  statistics.busy += described_.busy - before.busy;
}

}  // namespace edgematch::detail
