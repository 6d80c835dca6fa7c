#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

#include "ledger/records.hpp"
#include "plan/unit_selection.hpp"

namespace edgematch::detail {

/// For each unit that a ledger knows, the parts of it that are done, in order and as in Slice.
using FinishedParts = std::map<std::uint64_t, std::vector<Range>>;

/// A range of the tree within one unit.
struct Assignment {
  std::uint64_t unit = 0;
  Range range{};
  bool starts_unit = true;
  bool ends_unit = true;

  [[nodiscard]] Range part() const {
    return {starts_unit ? Path{} : range.begin, ends_unit ? end_of_tree() : range.end};
  }
};

/// What a device searches in one run, and what is recorded or redone as a whole.
struct Batch {
  std::vector<Assignment> assignments;
  /// For each assignment, the nodes that the host passed: the seeds and those above them.
  std::vector<std::uint64_t> host_nodes;
  std::vector<std::uint64_t> host_by_depth;
  std::vector<Path> seeds;
  std::vector<std::size_t> assignment_of_seed;
  /// Estimated nodes.
  double weight = 0;
};

/// Cuts the selected units into batches of the size that each device asks for. Thread-safe.
class WorkQueue {
 public:
  /// With a `split_depth` of 0 the whole tree is one unit.
  WorkQueue(const Plan& plan, int split_depth, UnitSelection selection, FinishedParts finished,
            std::function<bool()> should_stop);

  /// Estimated nodes in the selected units. Call it before any `take`.
  double expected_nodes();

  /// Waits while others hold the only work, since they may give it back. Empty when all is done, or on a
  /// stop.
  std::optional<Batch> take(double weight);
  void finish();
  void give_back(const Batch& batch);

  [[nodiscard]] bool all_done();

 private:
  bool refill();
  void carve(Batch& batch, double weight);

  const Plan& plan_;
  int split_depth_;
  std::function<bool()> should_stop_;
  UnitIndex index_;
  UnitSelection selection_;
  FinishedParts finished_;
  /// The estimated size of a subtree at each depth, strictly falling.
  std::vector<double> subtree_size_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Assignment> waiting_;
  int batches_out_ = 0;
  bool no_more_units_ = false;
};

}  // namespace edgematch::detail
