#pragma once

#include "guided/pass_walker.hpp"
#include "guided/sample_beam.hpp"

namespace edgematch::detail {

struct NodeSample {
  std::vector<SampleBeam::Member> members;
  std::vector<std::uint64_t> nodes_by_depth;
};

/// Walks the levels that a pass has cuts for so far, which must not be all, and draws about `size` weighted
/// nodes of the last. Those of high merit are drawn more often. Empty if there are more than `most_nodes` on
/// the way. Neither depends on the device. `on_launch` may throw to stop the walk.
std::optional<NodeSample> sample_nodes(PassWalker& walker, Pass pass, std::size_t size, double most_nodes,
                                       const std::function<void()>& on_launch);

}  // namespace edgematch::detail
