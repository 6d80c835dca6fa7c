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
  /// Set once a sample has proved misleading.
  bool samples_all = false;
};

/// Guides the batches of one descent.
class Surveyor {
 public:
  Surveyor(StageWalker& walker, Beam& beam, const BeamRoom& room)
      : walker_(walker), beam_(beam), members_per_fit_(room.members) {}

  /// Surveys the batch, unless the beam has seen so much that it would make little difference.
  StageGuide guide_for(const Members& members, const BatchContext& context);

 private:
  /// A fit takes the host a while, so it serves the slices of a descent until they have filled a batch.
  struct Fit {
    std::shared_ptr<const Stage> planned;
    std::shared_ptr<const Stage> stage;
    double members = 0;
  };

  /// Each family of boards uses up other colours. With the losses of another, it finds several times fewer
  /// boards.
  std::shared_ptr<const Stage> fitted(const std::shared_ptr<const Stage>& planned, const Members& members);

  StageWalker& walker_;
  Beam& beam_;
  double members_per_fit_;
  /// By depth.
  std::map<int, Fit> fits_;
};

}  // namespace edgematch::detail
