#pragma once

#include <optional>
#include <string>
#include <vector>

#include "exact/constants.hpp"
#include "opencl/exchange.hpp"
#include "opencl/sources.hpp"
#include "opencl/traits.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// Whether a kernel hands over its leaves, counts nodes by depth, and tallies its leaves. Each costs speed.
struct OutputMode {
  bool collect = false;
  bool by_depth = false;
  bool tally = false;
};

/// A kernel fitted to a tree and a device: all that it takes to build and launch it.
struct Layout {
  Kernel kernel = Kernel::automatic;
  /// These two are of the tree that the tables describe.
  int levels = 0;
  int colours = 0;
  /// That of a tree with cuts.
  std::optional<SideMerit> merit{};
  /// The counters of a tally for each level; 0 if there is no tally.
  std::size_t tally_moves = 0;
  /// Whether each lane has a tally of its own, and not a share in one.
  bool tallies_by_lane = false;
  /// In kernels/. By default, the kernel's name with `.cl` added.
  std::string source_file{};
  std::string description{};
  Defines defines{};
  std::vector<Bytes> split_tables{};
  /// The arguments of the kernel `search`, after the common ones and its scratch memory.
  std::vector<Bytes> search_tables{};
  std::size_t group_size = 1;
  /// As many as the device is expected to run at once.
  std::size_t groups = 1;
  /// Whether the kernel can measure that number, with kernels/shared/residency.cl.
  bool counts_resident_groups = false;
  std::size_t local_bytes = 0;
  std::size_t scratch_bytes_per_lane = 0;
  std::size_t tasks_per_lane = exact::tasks_per_lane;
  /// The most tasks that a lane may leave in the pool.
  std::size_t most_parked = 1;
  /// The steps of a launch while tasks are too few to go round. The first full launch has eight times as
  /// many.
  unsigned short_launch_steps = 1024;
  unsigned stretch = 64;
  LoopPasses loop_passes{};

  [[nodiscard]] std::string file() const {
    return source_file.empty() ? std::string(to_string(kernel)) + ".cl" : source_file;
  }
};

/// What a layout must keep to.
struct LayoutLimits {
  const Traits& traits;
  Tuning tuning;
  OutputMode mode;
  /// What a work-group may use.
  std::size_t local_bytes = 0;
};

struct LayoutRequest : LayoutLimits {
  [[nodiscard]] bool has_cuts() const { return tree.merit().has_value(); }

  const Tree& tree;
};

}  // namespace edgematch::detail
