#pragma once

// Whether to count by merging states, and in which order. Like any plan, it depends on no device and no
// clock.
#include <limits>

#include "edgematch/estimate.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

struct StatePlan {
  FillOrder order;
  /// As a multiple of the least. Long keys take longer.
  double cost_of_transition = 1;
  /// Forecasts, which may be ten times too high or too low.
  double states = 0;
  double transitions = 0;
  /// At least, for the tables of two levels, and for those of all.
  double bytes = 0;
  double bytes_of_all_levels = 0;
  /// Beyond this, a backtracker would have been faster.
  double most_transitions = std::numeric_limits<double>::infinity();
};

/// A tally or a sample needs the tables of every level at once.
enum class KeptLevels { latest, all };

inline constexpr MemorySize default_state_memory{std::uint64_t{4} << 30U};

/// False if the distinct solutions can be told only from the boards themselves.
bool can_merge_states(const CheckedProblem& problem);

/// The order with the fewest transitions.
StatePlan plan_states(const CheckedProblem& problem);

/// Empty unless merging is forecast to fit this memory, and to be faster than a backtracker.
std::optional<StatePlan> winning_state_plan(const CheckedProblem& problem, KeptLevels kept,
                                            MemorySize memory);

/// Empty unless a count with the default memory would merge states.
std::optional<StateEstimate> estimate_states(const CheckedProblem& problem);

}  // namespace edgematch::detail
