// Priority sampling: each node gets a priority from its merit and a hash, and the highest are kept. So the
// sample is the same in whatever order a device finds the nodes.
#include "guided/cuts/node_sample.hpp"

#include <cmath>

namespace edgematch::detail {
namespace {

/// A node's chance to be drawn halves for each `spread` that its merit falls.
std::optional<NodeSample> draw(PassWalker& walker, const Pass& pass, const NodeSampleRequest& request,
                               int spread) {
  ReportLimits limits{.least_depth = static_cast<int>(pass.levels.size()),
                      .most_faults = pass.plan().most_faults(),
                      .spread = spread};
  const std::size_t size = request.size;
  std::vector<ReportedNode> drawn;
  const auto keep_highest = [&](std::vector<ReportedNode>& reported, std::uint64_t nodes) {
    std::ranges::move(reported, std::back_inserter(drawn));
    if (drawn.size() > size) {
      std::ranges::nth_element(drawn, drawn.begin() + std::ptrdiff_t(size), std::greater{},
                               &ReportedNode::priority);
      limits.least_priority = drawn[size].priority;
      std::erase_if(drawn, [&](const ReportedNode& node) { return node.priority < limits.least_priority; });
    }
    request.on_launch();
    return static_cast<double>(nodes) <= request.most_nodes;
  };
  WalkOutcome outcome = walker.walk(pass, {0, pass_units}, {[&] { return limits; }, keep_highest});
  if (static_cast<double>(outcome.counts.nodes()) > request.most_nodes) return std::nullopt;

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

/// False if the nodes of low merit had too little chance to be drawn.
bool stands_for_all(const NodeSample& sample, std::size_t depth) {
  double weight = 0;
  for (const SampleBeam::Member& member : sample.members) weight += member.weight;
  return weight >= guided::least_sampled_share * static_cast<double>(sample.nodes_by_depth[depth - 1]);
}

}  // namespace

std::optional<NodeSample> sample_nodes(PassWalker& walker, Pass pass, const NodeSampleRequest& request) {
  // With such a spread, all nodes have about the same chance.
  constexpr int widest_spread = 64 * guided::merit_unit;
  pass.levels.back().trunk_cut = any_merit;
  for (int spread = std::max(request.spread, 1 << NOISE_BITS);; spread *= 4) {
    auto sample = draw(walker, pass, request, spread);
    if (!sample || spread >= widest_spread || stands_for_all(*sample, pass.levels.size())) return sample;
  }
}

}  // namespace edgematch::detail
