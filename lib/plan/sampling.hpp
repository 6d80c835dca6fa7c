#pragma once

// Estimating a tree's size without searching it. The search goes breadth first, but keeps only a random
// sample of each level. The sample's children for each parent give the growth from one level to the next.
#include <limits>

#include "model/random.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// Estimates beyond this are cut off, so that sums of them stay finite.
inline constexpr double largest_estimate = 1e300;

/// Estimated nodes at each depth. Element 0 is the root.
struct TreeProfile {
  std::vector<double> width;
  /// True if nothing had to be left out, so that the widths are the true ones.
  bool exact = true;
  /// A few of the full boards in the sample, evenly spread.
  std::vector<Path> leaves{};

  [[nodiscard]] double nodes() const;
};

struct SampleRequest {
  /// Partial boards kept at each depth, if `affordable_population` allows so many.
  std::size_t population = 0;
  std::uint64_t seed = 0;
  /// Only what lies below these nodes is estimated. They have one depth, and there is at least one.
  std::vector<Path> roots{Path{}};
  /// Stops early once the tree is known to be bigger.
  double give_up_above = std::numeric_limits<double>::infinity();
};

/// The work of following one path from the root to a leaf, in steps of about a nanosecond.
std::size_t steps_to_a_leaf(const Tree& tree);

/// So many, or fewer where each costs much: in a deep tree, or one with long buckets. It counts work and not
/// time, so it is the same on every machine.
std::size_t affordable_population(const Tree& tree, std::size_t wanted);

/// The estimate is unbiased. It uses only the four operations of arithmetic, which round alike everywhere, so
/// every machine gets the same numbers.
TreeProfile sample_tree(const Tree& tree, const SampleRequest& request);

}  // namespace edgematch::detail
