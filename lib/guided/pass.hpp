#pragma once

// A pass is one beam of a given width. Its seed and width name it, and a search is a series of ever wider
// ones.
#include "dispatch/sizers.hpp"
#include "guided/host/partial_board.hpp"

namespace edgematch::detail {

/// What a walk through some of a pass's units counted.
struct PassCounts {
  explicit PassCounts(const GuidedPlan& plan)
      : nodes_by_depth(plan.depth()), leaves_by_faults(plan.most_faults() + 1) {}

  [[nodiscard]] std::uint64_t nodes() const;
  PassCounts& operator+=(const PassCounts& more);
  friend bool operator==(const PassCounts&, const PassCounts&) = default;

  std::vector<std::uint64_t> nodes_by_depth;
  /// The nodes of the last level, by their faults.
  std::vector<std::uint64_t> leaves_by_faults;
};

/// The noise follows from the seed and the width, and so does the order, unless a race finds a better one.
PassShape shape_of(const GuidedPlan& plan, Seed seed, Width width);

[[nodiscard]] bool is_proof(const GuidedPlan& plan, Width width);

/// A narrow pass is searched in one go, and gives the same boards on any device. A wide one is searched a
/// range of units at a time, and its cuts follow all the nodes that it has seen so far.
[[nodiscard]] bool is_narrow(const GuidedPlan& plan, Width width);

/// Such a pass is a CutPass, and any other a Beam.
[[nodiscard]] inline bool is_depth_first(const GuidedPlan& plan, Width width) {
  return plan.side_weights && !is_narrow(plan, width);
}

/// For the plan's wide passes.
GuessedRate guessed_rate_of(const GuidedPlan& plan);

/// The nodes that a pass means to keep at each level. `tree` has the nodes of each level if nothing is cut.
std::vector<double> level_widths(const GuidedPlan& plan, Width width, std::span<const double> tree);
inline std::vector<double> level_widths(const GuidedPlan& plan, Width width) {
  return level_widths(plan, width, plan.theory);
}
/// About how many nodes a pass has.
double nodes_of_pass(const GuidedPlan& plan, Width width);

/// The least width at which a pass allows every fault and cuts nothing. Empty if that is more than `most`, or
/// the goal allows no faults. The order matters only for its starts.
std::optional<Width> exhaustive_width(const GuidedPlan& plan, Width most, const GuidedOrder* order = nullptr);

/// The width of the pass after `last`, or of the first pass if `last` is 0. A fixed series, which is not
/// sized by the clock, grows faster at its start.
Width next_width(const GuidedPlan& plan, Width last, bool is_fixed_series = true);

}  // namespace edgematch::detail
