#pragma once

#include "dispatch/device_pool.hpp"
#include "exact/subtree_search.hpp"
#include "guided/beam/descent.hpp"
#include "guided/depth_first/cut_pass.hpp"

namespace edgematch::detail {

/// Takes the units of depth-first passes down one tree, on one device. Throws DeviceError if the device is
/// wrong.
class CutSearch {
 public:
  /// Builds the kernel and tests it.
  CutSearch(const DevicePool& pool, Device& device, std::shared_ptr<const CutTree> tree);

  [[nodiscard]] const std::shared_ptr<const CutTree>& tree() const { return tree_; }
  void check(const KnownAnswer& known) { search_.test_kernels({&known, 1}); }
  /// Only solutions are reported, and all of them.
  DescentOutcome descend(CutPass& pass, UnitRange units, const DescentHooks& hooks);
  /// Adds the launches since the last call to these statistics.
  void describe(DeviceStatistics& statistics);

 private:
  std::shared_ptr<const CutTree> tree_;
  SubtreeSearch search_;
  /// The search's totals at that call.
  DeviceStatistics described_;
};

}  // namespace edgematch::detail
