#pragma once

#include "plan/tree.hpp"

namespace edgematch::detail {

/// What lies below a node, the node itself left out. A node that fills the region is its own leaf.
struct SubtreeCount {
  std::uint64_t nodes = 0;
  std::uint64_t leaves = 0;

  friend bool operator==(const SubtreeCount&, const SubtreeCount&) = default;
};

/// A small subtree that the host has counted, for checking a device. A tree with a merit has its usual
/// cuts.
struct KnownAnswer {
  Path root;
  SubtreeCount count;
  std::vector<std::uint64_t> by_depth;
  std::vector<Path> leaves{};
};

/// Empty if the subtree has more than so many nodes.
std::optional<KnownAnswer> count_if_small(const Tree& tree, const Path& root, std::uint64_t most_nodes);

/// Finds a few such subtrees below `start`, by random dives. There may be none if the tree dies out before
/// the devices' first level.
std::vector<KnownAnswer> find_known_answers(const Tree& tree, const Path& start);

}  // namespace edgematch::detail
