#pragma once

// Fits kernels/guided/guided.cl to a plan and a device, and packs its tables. All passes of a plan share one
// layout.
#include "guided/pass.hpp"
#include "opencl/sources.hpp"
#include "opencl/traits.hpp"

namespace edgematch::detail {

struct GuidedLayout {
  Defines defines;
  std::size_t group_size = 0;
  /// The work-groups that the device is expected to run at once.
  std::size_t groups = 0;
  std::size_t local_bytes = 0;
  unsigned stretch = 0;
  /// The most steps of a lane in one launch, and the most boards that the launch can report.
  unsigned most_steps = UINT32_MAX;
  std::size_t board_room = guided::board_room;
  std::string description;
};

/// Throws InputError if the tuning asks for a group that does not fit.
GuidedLayout fit_guided_layout(const GuidedPlan& plan, const Traits& traits, const Tuning& tuning,
                               std::size_t local_bytes);

/// A pass's tables, packed as the kernel's struct TableFields.
Bytes table_bytes(const Pass& pass);
/// A board with only the hints, packed as the kernel's struct EmptyBoard.
Bytes empty_board_bytes(const GuidedPlan& plan);

}  // namespace edgematch::detail
