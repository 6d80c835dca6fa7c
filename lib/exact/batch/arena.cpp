#include "exact/batch/arena.hpp"

namespace edgematch::detail {
namespace {

// A board's back link names its parent in 16 bits.
constexpr std::size_t most_boards_per_level = 65535;

/// The last batch of a launch may go beyond the launch's steps.
std::size_t most_batch_steps(const Traits& traits) { return traits.loop_limit.value_or(SIZE_MAX) / 4; }

Arena lay_out(const LayoutRequest& request, const BatchSizes& sizes, std::size_t batch) {
  const Tree& tree = request.tree;
  const std::vector<std::uint32_t> zeros(tree.depth() + 1);
  Arena arena{.widest_batch = batch, .first_board = zeros, .batch = zeros};
  std::size_t boards = 1;
  std::size_t most_pending = 0;
  for (int level = tree.host_depth(); level < tree.depth(); ++level) {
    const auto [children, pending_items] = sizes.needs[level];
    const std::size_t parents = std::min({batch, most_boards_per_level / children,
                                          most_batch_steps(request.traits) / (pending_items + children)});
    arena.batch[level] = narrow(parents);
    arena.first_board[level + 1] = narrow(boards);
    boards += parents * children;
    most_pending = std::max(most_pending, parents * pending_items);
  }
  // Each part begins on a cache line of its own. The first line says whether the core holds work.
  constexpr std::size_t line = 128;
  std::size_t end = line;
  const auto reserve = [&](std::size_t bytes) {
    return narrow(std::min<std::size_t>(std::exchange(end, end + round_up(bytes, line)), UINT32_MAX));
  };
  arena.offsets = {.states = reserve(sizes.board_bytes * boards),
                   .back_links = reserve(sizes.back_link_bytes * boards),
                   .pending = reserve(sizes.pending_item_bytes * (most_pending + 1)),
                   .marks = reserve(sizeof(Mark) * zeros.size()),
                   .task = reserve(2 * (zeros.size() + 16)),
                   .leaves_below = reserve(request.mode.tally ? 8 * boards : 0),
                   .free_sides = reserve(request.has_cuts() ? sizeof(SideMerit::Sides) * boards : 0),
                   .size = reserve(0)};
  return arena;
}

}  // namespace

std::optional<Arena> fit_arena(const LayoutRequest& request, const BatchSizes& sizes) {
  for (std::size_t batch = request.tuning.stretch.value_or(exact::batch::boards); batch > 0; batch /= 2) {
    Arena arena = lay_out(request, sizes, batch);
    if (arena.offsets.size <= exact::batch::most_arena_bytes) return arena;
  }
  return std::nullopt;
}

void add_batch_lanes(Layout& layout, const LayoutRequest& request, const Arena& arena) {
  layout.defines["BATCHES_PER_IDLE_CHECK"] = exact::batch::batches_per_idle_check;
  layout.search_tables.insert(layout.search_tables.begin(), bytes_of(std::vector{arena.offsets}));
  layout.groups = request.traits.info.compute_units;
  layout.scratch_bytes_per_lane = arena.offsets.size;
  layout.tasks_per_lane = exact::batch::tasks_per_core;
  layout.tallies_by_lane = true;
  layout.most_parked = MOST_DONATED;
  layout.short_launch_steps = 1U << 17U;
  layout.loop_passes = {
      .per_launch = (request.mode.tally || request.has_cuts() ? 2 : 1) * most_batch_steps(request.traits) +
                    std::size_t{MOST_DONATED} * (request.tree.depth() + 16),
      .per_step = request.has_cuts() ? 3U : 2U};
}

}  // namespace edgematch::detail
