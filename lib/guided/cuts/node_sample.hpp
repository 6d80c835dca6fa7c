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
  /// The fall in merit over which the number of better nodes is expected to double. Each such step gets an
  /// equal part of the sample.
  int spread = 0;
  double most_nodes = 0;
  /// Called after each launch. It may throw to stop the walk.
  std::function<void()> on_launch;
};

/// Walks the levels that a pass has cuts for so far, which must not be all, and draws about `size` weighted
/// nodes of the last. Empty if there are more than `most_nodes` on the way. The outcome is the same on every
/// device.
std::optional<NodeSample> sample_nodes(PassWalker& walker, Pass pass, const NodeSampleRequest& request);

}  // namespace edgematch::detail
