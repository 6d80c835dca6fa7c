#pragma once

// Finds the cuts for a batch. The device walks a sample of its members, one level further each time, and each
// level's histogram, with what that level saw before, gives its cut. The first batch that comes to a depth
// also plans the stage there.
#include "guided/beam/beam.hpp"

namespace edgematch::detail {

/// The limit of the hashes whose members fill the histograms, in a batch of so many.
std::uint32_t sample_limit_for(double members);

/// How a batch stands in its descent.
struct BatchContext {
  /// The part of the tree that it stands for.
  double share = 1;
  /// The batches that are expected to be like it, itself included: those of the slices that wait above.
  /// Without them, the first slice of a lucky batch would take the nodes that are due to all.
  double alike = 1;
  /// Set if it cannot be sliced.
  std::optional<double> most_nodes{};
  /// Whether an earlier level left nodes out.
  bool was_cut = false;
};

/// Surveys the batch, unless the beam has seen so much that it would make little difference.
StageGuide guide_for(StageWalker& walker, Beam& beam, const Members& members, const BatchContext& context);

}  // namespace edgematch::detail
