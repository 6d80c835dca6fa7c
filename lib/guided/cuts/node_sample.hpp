#pragma once

#include "guided/cuts/sample_beam.hpp"
#include "guided/kernel/pass_walker.hpp"

namespace edgematch::detail {

struct NodeSample {
  std::vector<SampleBeam::Member> members;
  std::vector<std::uint64_t> nodes_by_depth;
};

struct NodeSampleRequest {
  std::size_t size = 0;
  /// The merit over which a node's rank is expected to double. Each doubling gets as many of the sample.
  int spread = 0;
  double most_nodes = 0;
  /// It may throw to stop the walk.
  std::function<void()> on_launch;
};

/// Walks the levels that a pass has cuts for so far, which must not be all, and draws about `size` weighted
/// nodes of the last. Empty if there are more than `most_nodes` on the way. Neither depends on the device.
std::optional<NodeSample> sample_nodes(PassWalker& walker, Pass pass, const NodeSampleRequest& request);

}  // namespace edgematch::detail
