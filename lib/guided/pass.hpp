#pragma once

// A pass is a beam whose cuts are fixed before it is searched. Its tree is then the same in whatever order it
// is walked, and can be cut into units like that of an exact search.
#include "guided/partial_board.hpp"

namespace edgematch::detail {

struct LevelCuts {
  /// The least merit of a child.
  int cut = any_merit;
  /// The least merit of a parent whose move may have one fault, and of one whose move may have more.
  int fault_floor = no_merit;
  int any_floor = no_merit;
  /// The trunk is the few best nodes, whose merit has reached this cut at every level. Every unit walks the
  /// whole trunk, and the subtrees that branch off it are dealt to units by a hash.
  int trunk_cut = any_merit;

  [[nodiscard]] int floor_for(int faults) const {
    return faults == 0 ? any_merit : faults == 1 ? fault_floor : any_floor;
  }
  friend bool operator==(const LevelCuts&, const LevelCuts&) = default;
};

struct Pass {
  [[nodiscard]] const GuidedPlan& plan() const { return *shape.plan; }
  /// True if the pass holds every node of the tree without faults, or is a proof.
  [[nodiscard]] bool cuts_nothing() const;

  PassShape shape;
  Width width{};
  std::vector<LevelCuts> levels;
  /// The pilot's estimate.
  double nodes = 0;
  /// A depth that many nodes should reach.
  int depth_reached = 0;
};

/// What a walk through some of a pass's units counted.
struct PassCounts {
  std::vector<std::uint64_t> nodes_by_depth;
  /// The nodes of the last level, by their faults.
  std::vector<std::uint64_t> leaves_by_faults;

  [[nodiscard]] std::uint64_t nodes() const;
  friend bool operator==(const PassCounts&, const PassCounts&) = default;
};

/// The order and the noise follow from the seed and the width, so those two name a pass.
PassShape shape_of(const GuidedPlan& plan, Seed seed, Width width);

/// The width of the pass after `last`, or of the first pass if `last` is 0. A fixed series, which is not
/// sized by the clock, grows faster at its start.
Width next_width(const GuidedPlan& plan, Width last, bool is_fixed_series = true);

/// Walks a whole pass on the host. `on_leaf` may be empty.
PassCounts count_on_host(const Pass& pass, const std::function<void(const PartialBoard&)>& on_leaf = {});

/// The node at the end of a path. Empty unless each of its moves is in the pass's tree.
std::optional<PartialBoard> node_of(const Pass& pass, const SidePath& path);

}  // namespace edgematch::detail
