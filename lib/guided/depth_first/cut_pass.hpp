#pragma once

// One depth-first pass. It is the same beam as a staged one: each cut keeps the best `width x share` of all
// the moves that its level has tried, where `share` is the part of the units that has been started. But a
// node need only reach its cut, and is never compared with others. So no level is ever held in memory, and
// the exact kernels can walk it. Several devices may use a pass at once.
#include <mutex>

#include "guided/beam/unit_splits.hpp"
#include "guided/depth_first/cut_tree.hpp"
#include "guided/depth_first/merit_histogram.hpp"

namespace edgematch::detail {

/// The nodes from which devices search a range of units.
struct DealtRoots {
  std::vector<Path> roots;
  /// The range's own nodes down to them.
  std::vector<std::uint64_t> nodes_by_level;
};

class CutPass {
 public:
  CutPass(const PassShape& shape, Width width, std::shared_ptr<const CutTree> tree);

  [[nodiscard]] const PassShape& shape() const { return shape_; }
  [[nodiscard]] const std::shared_ptr<const CutTree>& tree() const { return tree_; }
  /// Few enough that their roots fit a device, and that what the pass has seen so far is a guide to them.
  [[nodiscard]] std::uint64_t units_per_descent() const;
  [[nodiscard]] DealtRoots deal(UnitRange units) const;

  /// Starts this further share of the units, and returns the cuts that follow from the earlier ones.
  MeritCuts start(double share);
  /// The cuts for a launch. They rise above those that `start` gave once a level has had more than it is due.
  [[nodiscard]] MeritCuts cuts(const MeritCuts& at_start) const;
  void learn(const MeritSample& sample);

 private:
  [[nodiscard]] MeritCuts cuts_by_sample() const;

  PassShape shape_;
  std::shared_ptr<const CutTree> tree_;
  std::vector<double> widths_;
  /// False if the whole tree is thought to fit the pass. A level is then cut only once it has had its whole
  /// width.
  bool is_cut_ = false;
  /// An estimate, for all units.
  double roots_ = 1;
  std::vector<UnitSplit> splits_;

  mutable std::mutex mutex_;
  double share_ = 0;
  /// What a descent starts with, until the pass has a sample.
  std::optional<MeritCuts> guessed_cuts_;
  std::vector<MeritHistogram> seen_;
};

}  // namespace edgematch::detail
