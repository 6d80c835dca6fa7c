#pragma once

#include <bit>
#include <cstring>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "edgematch/options.hpp"
#include "opencl/sources.hpp"
#include "opencl/traits.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {

/// The contents of one kernel argument.
using Bytes = std::vector<std::byte>;

template <class Item>
Bytes bytes_of(const std::vector<Item>& items) {
  const auto view = std::as_bytes(std::span(items));
  return {view.begin(), view.end()};
}

constexpr std::size_t round_up(std::size_t value, std::size_t step) {
  return (value + step - 1) / step * step;
}

/// What a search wants from its kernel, beside counts.
struct OutputMode {
  bool collect = false;
  bool by_depth = false;
};

/// A kernel fitted to a tree and a device: all that it takes to build and launch it.
struct Layout {
  Kernel kernel = Kernel::walk;
  /// Of the tree that the tables describe.
  int levels = 0;
  int colours = 0;
  std::string description{};
  Defines defines{};
  std::vector<Bytes> split_tables{};
  std::vector<Bytes> search_tables{};
  std::size_t group_size = 1;
  /// As many as the device runs at once.
  std::size_t groups = 1;
  std::size_t local_bytes = 0;
  std::size_t scratch_bytes_per_lane = 0;
  /// Enough tasks to keep a lane busy until the next re-split.
  std::size_t tasks_per_lane = 4;
  /// The most tasks that a lane may leave in the pool.
  std::size_t most_parked = 1;
  /// Steps that are safely short for the first launch, and enough to be worth one at the tail.
  unsigned short_launch_steps = 1024;
  unsigned stretch = 64;

  [[nodiscard]] std::string file() const { return std::string(to_string(kernel)) + ".cl"; }
};

struct LayoutLimits {
  const Traits& traits;
  Tuning tuning;
  OutputMode mode;
  /// What a work-group may use.
  std::size_t local_bytes = 0;
};

struct LayoutRequest : LayoutLimits {
  const Tree& tree;
};

// Each is empty if its kernel cannot run this tree within the limits.
std::optional<Layout> mask_layout(const LayoutRequest& request);
std::optional<Layout> walk_layout(const LayoutRequest& request);
std::optional<Layout> batch_layout(const LayoutRequest& request);

/// The fastest layout that fits, or the one that the tuning names. Throws InputError if there is none.
Layout choose_layout(const LayoutRequest& request);

/// Throws InputError for a value that no kernel takes.
void check_tuning(const Tuning& tuning);

// Parts that the layouts share.

/// The tables of kernels/buckets.cl.
struct BucketTables {
  static constexpr std::uint16_t last_entry = 0x8000;

  BucketTables() = default;
  explicit BucketTables(const Tree& tree);
  [[nodiscard]] std::vector<Bytes> arguments() const;
  [[nodiscard]] int depth() const { return static_cast<int>(levels.size() / 4) - 1; }
  /// Links that are not real point at level `depth`. `notes` go above their count, in the last word.
  void add_level(std::uint32_t first_head, const std::vector<Link>& links, int depth,
                 std::uint32_t notes = 0);

  int colours = 0;
  int keyed_links = 0;
  int most_links = 0;
  bool twins = false;
  /// For the best-score search: see kernels/tolerance.cl.
  bool tolerant = false;

  std::vector<std::uint32_t> levels;
  std::vector<std::uint32_t> heads;
  std::vector<std::uint16_t> entries;
  std::vector<std::uint32_t> pieces;
  std::vector<std::uint32_t> root;
};

/// A layout with the split kernel's tables and defines.
Layout base_layout(Kernel kernel, const BucketTables& tables, const OutputMode& mode);

/// The sizes that the walk kernel is compiled for.
struct WalkRoom {
  std::size_t levels = 0;
  std::size_t heads = 0;
  std::size_t entries = 0;
  bool may_copy_tables = true;
};

/// The walk kernel for any tables that fit `room`. `notes` follow the sizes in its last argument.
std::optional<Layout> fit_walk(const BucketTables& tables, const WalkRoom& room, const LayoutLimits& limits,
                               const std::vector<std::uint32_t>& notes = {});

/// Adds what kernels/group.cl and kernels/lanes.cl need. Returns the local memory that this takes.
std::size_t add_group_defines(Layout& layout, std::size_t level_room, const OutputMode& mode);

/// Sets the group size, its local memory, and the number of groups that then fit the device.
void set_geometry(Layout& layout, const Traits& traits, std::size_t group_size, std::size_t local_bytes);

/// The largest group, in whole warps if any fits, for which `bytes` is within the limit. 0 if there is none.
std::size_t largest_group(const LayoutLimits& request, std::size_t at_most,
                          const std::function<std::size_t(std::size_t)>& bytes);

/// The most links of any level that a device searches.
int most_links(const Tree& tree);

/// The indices of the tables of the levels that a device searches.
std::vector<int> searched_tables(const Tree& tree);

/// Kernels that test a bucket with one mask need a bit for each time that a piece occurs in a bucket.
struct PieceBits {
  explicit PieceBits(const Tree& tree);

  /// For each piece; 0 if devices never place it.
  std::vector<int> count;
  /// For each move, which of its piece's bits stands for it.
  std::vector<int> index;
};

}  // namespace edgematch::detail
