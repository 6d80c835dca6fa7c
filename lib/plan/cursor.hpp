#pragma once

#include "plan/tree.hpp"

namespace edgematch::detail {

/// Compares after every node.
inline Path end_of_tree() { return {Move{0xFFFF}}; }

/// The nodes from `begin` up to, but not including, `end`, in depth-first order.
struct Range {
  Path begin;
  Path end = end_of_tree();
};

inline bool is_prefix(std::span<const Move> prefix, std::span<const Move> path) {
  return prefix.size() <= path.size() && std::equal(prefix.begin(), prefix.end(), path.begin());
}

/// Walks a Tree in depth-first order on the host.
class Cursor {
 public:
  /// Starts at a node of the tree.
  Cursor(const Tree& tree, const Path& start);

  /// `end_of_tree()` once the walk is over.
  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] int depth() const { return static_cast<int>(path_.size()); }
  [[nodiscard]] bool at_end() const { return at_end_; }

  /// Goes to the first child, or skips if there is none.
  void step();
  /// Goes to the next node that is not below this one.
  void skip();

 private:
  void list_children();
  bool enter_next_child();

  const Tree* tree_;
  Path path_;
  /// For each start of the path, by its length.
  std::vector<NodeState> states_;
  /// For each level on the path, the moves still to try, the next one last.
  std::vector<std::vector<Move>> untried_;
  bool at_end_ = false;
};

}  // namespace edgematch::detail
