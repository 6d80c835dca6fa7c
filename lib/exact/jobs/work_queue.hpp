#pragma once

#include <deque>
#include <map>

#include "ledger/records.hpp"
#include "plan/unit_selection.hpp"

namespace edgematch::detail {

/// Ranges within units, by unit number, in order. As in a Slice, an empty `begin` is the unit's start.
using UnitParts = std::map<std::uint64_t, std::vector<Range>>;

/// A range of the tree within one unit.
struct Assignment {
  std::uint64_t unit = 0;
  Range range{};
  bool starts_unit = true;
  bool ends_unit = true;
  /// True for a range that has been counted already, and is searched again for its boards alone.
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
  /// The nodes whose subtrees the device searches.
  std::vector<Path> roots;
  std::vector<std::size_t> assignment_of_root;
  /// The estimated nodes below the roots.
  double weight = 0;

  /// All its assignments are repeats, or none is.
  [[nodiscard]] bool is_repeat() const { return assignments.front().is_repeat; }
};

/// Cuts the selected units into chunks of the size that each device asks for. It walks the top of the tree in
/// depth-first order, so a chunk is a range of nodes, and means the same to every kernel.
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

  /// A chunk of about `weight` nodes, or nothing if no work is waiting. Throws Interrupted.
  std::optional<Chunk> take(double weight);
  void give_back(const Chunk& chunk);

  /// True if every chunk has been taken, and none was given back or lost.
  [[nodiscard]] bool is_drained() const { return no_more_units_ && waiting_.empty() && !lost_a_chunk_; }
  /// Once the queue is drained: whether the selected units were all that the plan has.
  [[nodiscard]] bool covers_plan() const { return index_.total() == units_selected_; }

 private:
  [[nodiscard]] double all_units() const { return std::max(plan_.profile.width[split_depth_], 1.0); }
  bool refill();
  void fill(Chunk& chunk, double weight);

  const Plan& plan_;
  int split_depth_;
  UnitIndex index_;
  UnitSelection selection_;
  UnitParts finished_;
  /// The estimated size of a subtree at each depth, strictly falling.
  std::vector<double> subtree_size_;
  /// The roots of the selected units, if they are so few that each is worth sampling.
  std::optional<std::vector<Path>> few_roots_;

  std::deque<Assignment> waiting_;
  std::uint64_t units_selected_ = 0;
  bool lost_a_chunk_ = false;
  bool no_more_units_ = false;
};

}  // namespace edgematch::detail
