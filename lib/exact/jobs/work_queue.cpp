#include "exact/jobs/work_queue.hpp"

#include "edgematch/errors.hpp"
#include "exact/task_pool.hpp"

namespace edgematch::detail {

WorkQueue::WorkQueue(const Plan& plan, int split_depth, UnitSelection selection, UnitParts finished,
                     std::function<bool()> should_stop)
    : plan_(plan),
      split_depth_(split_depth),
      index_(plan.tree, split_depth, std::move(should_stop)),
      selection_(std::move(selection)),
      finished_(std::move(finished)),
      subtree_size_(plan.profile.width.size()) {
  double below = 0;
  for (auto depth = subtree_size_.size(); depth-- > 0;) {
    const double width = plan.profile.width[depth];
    below += width;
    subtree_size_[depth] = width > 0 ? below / width : 1;
  }
  // However wrong the estimates are, asking for less must lead to deeper roots.
  for (std::size_t depth = 1; depth < subtree_size_.size(); ++depth) {
    subtree_size_[depth] = std::min(subtree_size_[depth], 0.9 * subtree_size_[depth - 1]);
  }
}

void WorkQueue::locate_units(const UnitParts& repeats) {
  constexpr std::size_t few_units = 16;
  selection_.check_against(index_);
  if (!selection_.is_everything() && selection_.size(all_units()) <= few_units) {
    auto& roots = few_roots_.emplace();
    for (UnitSelection some = selection_; roots.size() < 2 * few_units;) {
      const auto unit = some.next(index_);
      const auto root = unit ? index_.path(*unit) : std::nullopt;
      if (!root) break;
      roots.push_back(*root);
    }
  }
  for (const auto& [unit, parts] : repeats) {
    const auto whole = index_.range(unit);
    if (!whole) throw InputError("the ledger records a unit that its plan does not have");
    for (const Range& part : parts) {
      waiting_.push_back({.unit = unit,
                          .range = {std::max(part.begin, whole->begin), std::min(part.end, whole->end)},
                          .is_repeat = true});
    }
  }
  refill();
}

double WorkQueue::expected_nodes() const {
  if (selection_.is_everything()) return plan_.profile.nodes();
  if (!few_roots_) return plan_.profile.nodes() * selection_.size(all_units()) / all_units();
  double nodes = 0;
  for (const Path& root : *few_roots_)
    nodes += sample_tree(plan_.tree, {.population = 1024, .roots = {root}}).nodes();
  return nodes;
}

bool WorkQueue::refill() {
  while (waiting_.empty() && !no_more_units_) {
    const auto unit = selection_.next(index_);
    if (!unit) {
      no_more_units_ = true;
      break;
    }
    Assignment rest{*unit, *index_.range(*unit)};
    ++units_selected_;
    auto done = finished_.extract(*unit);
    for (const Range& part : done ? done.mapped() : std::vector<Range>{}) {
      if (rest.range.begin < part.begin)
        waiting_.push_back({*unit, {rest.range.begin, part.begin}, rest.starts_unit, false});
      rest.range.begin = part.end;
      rest.starts_unit = false;
    }
    if (rest.range.begin < rest.range.end) waiting_.push_back(std::move(rest));
  }
  return !waiting_.empty();
}

void WorkQueue::fill(Chunk& chunk, double weight) {
  const Tree& tree = plan_.tree;
  int root_depth = tree.host_depth();
  while (root_depth < tree.depth() && subtree_size_[root_depth] > weight / exact::least_subtrees)
    ++root_depth;
  std::uint64_t walked = 0;
  const auto is_full = [&] {
    return walked > 1 && (chunk.weight >= weight || chunk.roots.size() == TaskPool::most_subtrees ||
                          walked >= exact::most_host_nodes);
  };
  chunk.host_by_depth.resize(tree.depth());

  Cursor cursor(tree, {});
  while (!is_full() && refill()) {
    if (!chunk.assignments.empty() && chunk.is_repeat() != waiting_.front().is_repeat) return;
    Assignment& assignment = chunk.assignments.emplace_back(std::move(waiting_.front()));
    waiting_.pop_front();
    std::uint64_t& nodes = chunk.host_nodes.emplace_back();
    Range& range = assignment.range;
    // Usually the last unit ended here.
    if (cursor.path() != range.begin) cursor = Cursor(tree, range.begin);
    for (; cursor.path() < range.end; ++walked) {
      if (is_full()) {
        waiting_.push_front(
            {assignment.unit, {cursor.path(), range.end}, false, assignment.ends_unit, assignment.is_repeat});
        range.end = cursor.path();
        assignment.ends_unit = false;
        return;
      }
      if (cursor.depth() > 0) {
        ++nodes;
        ++chunk.host_by_depth[cursor.depth() - 1];
      }
      // A node that the range's end lies below is only partly ours.
      if (cursor.depth() < root_depth ||
          (cursor.depth() < tree.depth() && is_prefix(cursor.path(), range.end))) {
        cursor.step();
        continue;
      }
      chunk.roots.push_back(cursor.path());
      chunk.assignment_of_root.push_back(chunk.assignments.size() - 1);
      chunk.weight += subtree_size_[cursor.depth()];
      cursor.skip();
    }
  }
}

std::optional<Chunk> WorkQueue::take(double weight) {
  if (!refill()) return std::nullopt;
  // If an exception loses the chunk, this stays set, and the search cannot look complete.
  const bool lost_earlier = std::exchange(lost_a_chunk_, true);
  Chunk chunk;
  fill(chunk, weight);
  refill();
  lost_a_chunk_ = lost_earlier;
  return chunk;
}

void WorkQueue::give_back(const Chunk& chunk) {
  waiting_.insert(waiting_.begin(), chunk.assignments.begin(), chunk.assignments.end());
}

}  // namespace edgematch::detail
