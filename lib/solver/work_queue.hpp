#pragma once

#include <condition_variable>
#include <deque>
#include <map>
#include <mutex>

#include "ledger/records.hpp"
#include "plan/unit_selection.hpp"

namespace edgematch::detail {

/// For each of some units, parts of it, in order and as in Slice.
using UnitParts = std::map<std::uint64_t, std::vector<Range>>;

/// A range of the tree within one unit.
struct Assignment {
  std::uint64_t unit = 0;
  Range range{};
  bool starts_unit = true;
  bool ends_unit = true;
  /// It has been counted already, and is searched again for its boards alone.
  bool is_repeat = false;

  [[nodiscard]] Range part() const {
    return {starts_unit ? Path{} : range.begin, ends_unit ? end_of_tree() : range.end};
  }
};

/// What a device searches in one run, and what is recorded or redone as a whole.
struct Chunk {
  std::vector<Assignment> assignments;
  /// For each assignment, the nodes that the host passed: the roots and those above them.
  std::vector<std::uint64_t> host_nodes;
  std::vector<std::uint64_t> host_by_depth;
  std::vector<Path> roots;
  std::vector<std::size_t> assignment_of_root;
  /// Estimated nodes.
  double weight = 0;

  /// All its assignments are repeats, or none is.
  [[nodiscard]] bool is_repeat() const { return assignments.front().is_repeat; }
};

/// Cuts the selected units into chunks of the size that each device asks for. Thread-safe.
class WorkQueue {
 public:
  /// With a `split_depth` of 0 the whole tree is one unit.
  WorkQueue(const Plan& plan, int split_depth, UnitSelection selection, UnitParts finished,
            std::function<bool()> should_stop);

  /// Walks the tree to the first units, which can take long, and puts `repeats` before them. Call it before
  /// any `take`. Throws InputError for a unit that does not exist, and Interrupted.
  void locate_units(const UnitParts& repeats);
  /// Estimated nodes in the selected units, after `locate_units`.
  [[nodiscard]] double expected_nodes() const;

  /// Waits while others hold the only work, since they may give it back. Empty when all is done, or on a
  /// stop.
  std::optional<Chunk> take(double weight);
  void finish();
  void give_back(const Chunk& chunk);

  [[nodiscard]] bool all_done();
  /// Once all is done: whether the selected units were all that the plan has.
  [[nodiscard]] bool covers_plan() const { return index_.total() == units_selected_; }

 private:
  [[nodiscard]] double all_units() const { return std::max(plan_.profile.width[split_depth_], 1.0); }
  bool refill();
  void fill(Chunk& chunk, double weight);

  const Plan& plan_;
  int split_depth_;
  std::function<bool()> should_stop_;
  UnitIndex index_;
  UnitSelection selection_;
  UnitParts finished_;
  /// The estimated size of a subtree at each depth, strictly falling.
  std::vector<double> subtree_size_;
  /// The roots of the selected units, if they are so few that each is worth sampling.
  std::optional<std::vector<Path>> few_roots_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Assignment> waiting_;
  std::uint64_t units_selected_ = 0;
  int chunks_out_ = 0;
  bool no_more_units_ = false;
};

}  // namespace edgematch::detail
