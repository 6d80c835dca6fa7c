// Priority sampling: the nodes of the highest priority are the same in whatever order they come.
#include "guided/node_sample.hpp"

#include <bit>
#include <cmath>

namespace edgematch::detail {
namespace {

/// The merit over which a node's rank doubles. Then each doubling gets as many of the sample.
int spread_of(const Pass& pass) {
  const int doublings_to_trunk =
      static_cast<int>(std::bit_width(static_cast<std::uint64_t>(pass.width)) + 1) / 2;
  const auto last_cut = std::find_if(pass.levels.rbegin(), pass.levels.rend(),
                                     [](const LevelCuts& cuts) { return cuts.cut != any_merit; });
  if (last_cut == pass.levels.rend()) return guided::merit_unit;
  return std::max((last_cut->trunk_cut - last_cut->cut) / doublings_to_trunk, 1 << NOISE_BITS);
}

}  // namespace

std::optional<NodeSample> sample_nodes(PassWalker& walker, Pass pass, std::size_t size, double most_nodes,
                                       const std::function<void()>& on_launch) {
  ReportLimits limits{.least_depth = static_cast<int>(pass.levels.size()),
                      .most_faults = pass.plan().most_faults(),
                      .spread = spread_of(pass)};
  pass.levels.back().trunk_cut = any_merit;
  std::vector<ReportedNode> drawn;
  const auto keep_highest = [&](std::vector<ReportedNode>& reported, std::uint64_t nodes) {
    std::ranges::move(reported, std::back_inserter(drawn));
    if (drawn.size() > size) {
      std::ranges::nth_element(drawn, drawn.begin() + std::ptrdiff_t(size), std::greater{},
                               &ReportedNode::priority);
      limits.least_priority = drawn[size].priority;
      std::erase_if(drawn, [&](const ReportedNode& node) { return node.priority < limits.least_priority; });
    }
    on_launch();
    return static_cast<double>(nodes) <= most_nodes;
  };
  WalkOutcome outcome = walker.walk(pass, {0, pass_units}, {[&] { return limits; }, keep_highest});
  if (static_cast<double>(outcome.counts.nodes()) > most_nodes) return std::nullopt;

  NodeSample sample{{}, std::move(outcome.counts.nodes_by_depth)};
  std::ranges::sort(drawn, {}, &ReportedNode::path);
  for (const ReportedNode& node : drawn) {
    PartialBoard board = checked_node(pass, node);
    const double heads =
        std::ceil((static_cast<double>(limits.least_priority) - board.merit()) / limits.spread);
    sample.members.push_back({std::move(board), std::ldexp(1, static_cast<int>(std::max(heads, 0.0)))});
  }
  return sample;
}

}  // namespace edgematch::detail
