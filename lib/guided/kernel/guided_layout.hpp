#pragma once

// The table of guided kernels, and how each is fitted to a plan and a device. All passes of a plan share one
// layout.
#include "guided/guided_plan.hpp"
#include "opencl/sources.hpp"
#include "opencl/traits.hpp"

namespace edgematch::detail {

struct GuidedLayout {
  /// The source in kernels/guided, which has the functions `walk`, `resume` and `trace`.
  std::string file{};
  Defines defines{};
  std::size_t group_size = 0;
  /// The work-groups that the device is expected to run at once.
  std::size_t groups = 0;
  std::size_t local_bytes = 0;
  /// The members that a group walks together.
  std::size_t tile = 0;
  /// The words between two of one board in local memory.
  std::size_t row = 0;
  /// The most tiles that one group may take in a launch.
  std::size_t most_tiles = UINT16_MAX;
  std::string description{};
};

/// The layout of the first kernel in the table that can run the plan. Throws InputError if there is none, as
/// when the tuning asks for a group that does not fit.
GuidedLayout fit_guided_layout(const GuidedPlan& plan, const Traits& traits, const Tuning& tuning,
                               std::size_t local_bytes);

}  // namespace edgematch::detail
