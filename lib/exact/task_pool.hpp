#pragma once

// How a device keeps thousands of lanes busy on subtrees of very unequal size. Work lies in its memory as
// tasks, each a partial board. Lanes take tasks until a launch's time is up, and park what is left as new
// ones. Between launches, the split kernel cuts tasks into smaller ones whenever there are too few.
#include "edgematch/result.hpp"
#include "exact/device_cuts.hpp"
#include "exact/known_answers.hpp"
#include "exact/launch.hpp"
#include "exact/layout.hpp"
#include "opencl/device.hpp"
#include "plan/move_tally.hpp"

namespace edgematch::detail {

/// A full board, and the index of the subtree that it lies below. The path lasts until the pool's next
/// launch.
struct Leaf {
  std::size_t subtree = 0;
  std::span<const Move> path;
};

struct SubtreeCounts {
  std::vector<SubtreeCount> subtrees;
  std::vector<std::uint64_t> by_depth;
  /// Of the leaves. It is whole only once the pool is finished.
  MoveTally tally{};
};

/// A bounded pool of tasks in a device's memory, and the kernels that work on it.
/// Throws DeviceError if the device's reports do not add up.
class TaskPool {
 public:
  static constexpr std::size_t most_subtrees = 32768;

  /// Takes as many groups as the device runs at once, up to `most_groups`.
  TaskPool(Device& device, const KernelSources& sources, Layout layout, OutputMode mode,
           std::size_t most_groups = SIZE_MAX);

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t lanes() const { return layout_.groups * layout_.group_size; }
  [[nodiscard]] std::size_t tasks() const { return tasks_; }
  [[nodiscard]] bool finished() const { return tasks_ == 0 && holding_ == 0; }
  /// Time in kernels, over the pool's life.
  [[nodiscard]] Seconds busy() const { return busy_; }
  /// It counts from the last `fill`.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }

  /// Replaces the pool's contents, and starts counting afresh.
  void fill(const std::vector<Path>& roots);
  /// Splits every task once. False if that changed nothing.
  bool split();

  struct Launch {
    Seconds time{};
    bool used_budget = false;
    /// Lanes paused because there was no room for their leaves.
    bool overflowed = false;
    std::vector<Leaf> leaves{};
  };
  Launch search(unsigned steps);

  /// These two are for a tree with a merit, whose nodes must be counted by depth.
  void set_cuts(MeritCuts cuts) { cuts_.set(std::move(cuts)); }
  /// Of the launches since the cuts were set.
  MeritSample take_sample();

  SubtreeCounts read_counts();
  /// Fills in the fields that describe launches.
  void describe(DeviceStatistics& statistics) const;

 private:
  [[nodiscard]] std::size_t task_bytes() const { return 2 * task_size(layout_.levels); }
  [[nodiscard]] std::size_t tally_size() const { return layout_.levels * layout_.tally_moves; }
  [[nodiscard]] std::size_t tally_copies() const { return layout_.tallies_by_lane ? lanes() : 1; }
  void allocate_pool();
  std::size_t count_resident_groups(std::size_t groups);
  LaunchReport launch(const CompiledKernel& kernel, const std::vector<Buffer>& tables, LaunchParams params,
                      std::size_t groups, std::size_t group_size);
  void gather(const Buffer& from, std::size_t count);
  std::vector<Leaf> read_leaves(std::size_t count);
  MoveTally read_tally();
  std::vector<std::uint64_t> read_counters(const Buffer& buffer, std::size_t count);

  Device& device_;
  Layout layout_;
  OutputMode mode_;
  DeviceCuts cuts_;
  /// For the kernels `split` and `gather`.
  std::size_t helper_group_size_ = 0;
  std::size_t capacity_ = 0;
  std::size_t leaf_room_ = 0;
  CompiledKernel split_kernel_;
  CompiledKernel gather_kernel_;
  CompiledKernel search_kernel_;
  Buffer control_, input_, output_, leaves_, subtree_counts_, by_depth_, tally_;
  std::vector<Buffer> split_tables_;
  std::vector<Buffer> search_tables_;
  /// The host's copy of `leaves_`.
  std::vector<std::uint16_t> leaf_tasks_;

  /// By level, the nodes since the last `fill` that earlier samples have had.
  std::vector<std::uint64_t> sampled_nodes_;

  std::size_t roots_ = 0;
  std::size_t tasks_ = 0;
  std::size_t holding_ = 0;
  std::uint64_t nodes_ = 0;
  std::uint64_t counter_start_ = 0;
  std::uint32_t launches_ = 0;
  Seconds last_launch_{};
  Seconds busy_{};
  /// That time, weighted by the share of the lanes that were searching.
  Seconds searching_{};
};

}  // namespace edgematch::detail
