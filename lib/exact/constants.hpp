#pragma once

// The tuned constants of the exact search, with their reasons. None of them can change a count.
#include "dispatch/sizers.hpp"
#include "opencl/traits.hpp"

namespace edgematch::detail::exact {

// Chunks: what a device is given at once, and what is recorded or redone as a whole.

/// A chunk is long enough that its tail costs under 1%, and short enough that a crash loses little.
inline constexpr Seconds chunk_time{3};
/// A chunk that takes this long is given up and cut finer, so that a crash never loses more.
inline constexpr Seconds longest_chunk{20};
/// A caller of `complete` hears nothing until a chunk is done, so those chunks are shorter.
inline constexpr Seconds completion_chunk_time{0.2};
/// One that takes this long has a hard board in it, and is cut finer so that the others need not wait.
inline constexpr Seconds longest_completion_chunk{0.6};
/// The boards of an unfinished chunk stay in memory. A chunk aims at the first number, and is cut at the
/// second.
inline constexpr double chunk_leaves = 50'000;
inline constexpr std::uint64_t most_chunk_leaves = 200'000;
/// A chunk has enough subtrees that their very unequal sizes average out.
inline constexpr double least_subtrees = 64;
/// The device is idle while the host walks the tree to fill a chunk, so that walk is bounded.
inline constexpr std::uint64_t most_host_nodes = 200'000;
inline constexpr GuessedRate guessed_rate{.of_gpu_unit = 1.5e9, .of_cpu_core = 1e8};

// Launches and the pool of tasks.

/// With this many tasks each, lanes stay busy until the pool is split again.
inline constexpr std::size_t tasks_per_lane = 4;
/// The pool has room for a split to multiply the tasks by this. Beyond it, tasks stay whole.
inline constexpr std::size_t room_to_grow = 3;
/// Near the end of a run, a node costs far more in the split kernel than in a half-empty search launch.
inline constexpr int tail_split_passes = 3;
/// A lane pauses when the buffer of leaves is full. This size keeps the host's share of a launch short.
inline constexpr std::size_t leaf_buffer_bytes = std::size_t{1} << 20U;
/// A small search gets only as many lanes as would have this much work, so that its buffers are small too.
inline constexpr double least_nodes_per_lane = 256;
/// A group ends its launch once one lane in so many has no task, so that the host can split the tasks again.
inline constexpr std::size_t lanes_per_idle_lane = 16;
/// Looking for idle lanes takes an atomic, so a lane does it only now and then.
inline constexpr std::size_t stretches_per_idle_check = 4;

// Tallies.

/// A group's counters for the last levels. With more, fewer lanes fit.
inline constexpr std::size_t local_tally_bytes = 16384;
/// With fewer leaves for each node, the host keeps up with a GPU, and the kernel is faster for not tallying.
inline constexpr double least_tallied_leaf_share = 1e-6;

// Checks of a device.

/// Every run includes a subtree with a known answer, so that subtree is small.
inline constexpr std::uint64_t most_known_answer_nodes = 1000;
/// Such subtrees are found by so many random dives, or by as many as make this number with the longest
/// bucket.
inline constexpr std::size_t most_known_answer_probes = 32;
inline constexpr std::size_t known_answer_probe_moves = 4096;
/// The reference search takes about a fifth of a second over this many nodes.
inline constexpr std::uint64_t most_audited_nodes = 1'000'000;
/// Beyond this in one chunk, an audit would hold up a fast device for too long.
inline constexpr std::uint64_t most_audited_nodes_in_chunk = 20'000'000;

// Layouts.

/// What is left of a kernel's rate if its tables stay in global memory. Nvidia caches that in the same cells
/// as local memory, and was measured. For the others it is a guess.
inline double rate_with_global_tables(Vendor vendor) { return vendor == Vendor::nvidia ? 0.87 : 0.6; }

/// A group's counters of nodes by depth. More of them gain 1% at most, which a wider window gains too.
inline constexpr std::size_t depth_counter_bytes = 4096;

namespace mask {
/// A longer stretch has less overhead, but a lane whose window must slide waits for the end of it. A narrow
/// window must slide sooner.
inline constexpr unsigned stretch = 48;
inline constexpr std::size_t stretch_per_choice = 4;
/// Twelve are the fastest on an H100. With 16, AMD's compiler spills registers.
inline std::size_t unrolled_steps(Vendor vendor) { return vendor == Vendor::nvidia ? 12 : 4; }
/// With fewer lanes on a unit, waiting for local memory costs more than the walk kernel's extra steps.
inline constexpr std::size_t least_lanes = 64;
/// A search spends nearly all its time in its last few choices, so a wider window gains little.
inline constexpr std::size_t narrowest_window = 4;
inline constexpr std::size_t widest_window = 16;
/// Eight copies of the tables remove most bank conflicts. With 32, fewer lanes fit, which is slower.
inline constexpr std::size_t table_copies = 8;
/// A window slides by a third, so that it is then neither nearly full nor nearly empty.
inline constexpr std::size_t slides_per_window = 3;
/// A ring of far colours holds a line of the board, the levels of a window, and some for the stretch to come.
/// Its size is a power of two, since every step takes a remainder.
inline constexpr std::size_t ring_levels = 64;
inline constexpr std::size_t ring_levels_ahead = 13;

// A model of the rate, fitted to Eternity II and the 10x10 on an H100.

/// A unit's four schedulers each issue one warp's step in a round, so the busiest one sets the pace. A step
/// also waits for memory, for as long as this many rounds.
inline constexpr std::size_t lanes_per_round = 128;
inline constexpr double rounds_of_latency = 1.6;
/// A stack's height is a random walk, so it leaves a window of w choices about once in w * w steps. This many
/// are then lost.
inline constexpr double spill_cost = 22;
inline constexpr double rate_with_copies = 1.11;
inline constexpr double rate_with_ring = 0.92;
inline constexpr double rate_with_filters = 0.95;
/// Beside its local memory, a unit has this much cache for tables in global memory. A tally's counters take
/// it.
inline constexpr std::size_t cache_bytes = std::size_t{28} * 1024;
/// From 0.25 to 0.65, by how many of the buckets the busiest levels read.
inline constexpr double rate_with_uncached_buckets = 0.45;
/// Against filters that the cache holds.
inline constexpr double rate_with_uncached_filters = 0.78;
/// A device tallies trees that are full of leaves, where a lane stays in its last few choices.
inline constexpr double spill_cost_of_tally = 4;

/// With a look-ahead. Its steps take twice as long, so stretches are shorter, and half as many are unrolled.
namespace pruned {
inline constexpr std::size_t stretch_per_choice = 3;
/// A table with an item for every set of colours is big. Two for the set's halves take twice the lookups.
inline constexpr double rate_with_split_sets = 0.89;
/// A step reads seven tables.
inline constexpr double rate_with_global_tables = 0.3;
/// It reads the entries once. For other vendors than Nvidia this too is a guess.
inline double rate_with_global_entries(Vendor vendor) { return vendor == Vendor::nvidia ? 0.9 : 0.7; }
}  // namespace pruned
}  // namespace mask

namespace walk {
/// A step here does less than one of the mask kernel, so a stretch has more of them.
inline constexpr unsigned stretch = 128;
}  // namespace walk

namespace batch {
/// A batch is big enough to pay for its loops' exits, and small enough to stay in a core's cache.
inline constexpr unsigned boards = 1024;
/// Batches shrink until a core's scratch memory is within this.
inline constexpr std::size_t most_arena_bytes = std::size_t{16} << 20U;
/// A problem whose tables would be bigger than this goes to the walk kernel.
inline constexpr std::size_t most_change_bytes = std::size_t{96} << 20U;
/// There are few cores, so each needs more tasks than a GPU's lane for their sizes to average out.
inline constexpr std::size_t tasks_per_core = 8;
/// Looking for an idle core takes an atomic, so a core does it only now and then.
inline constexpr std::size_t batches_per_idle_check = 256;
}  // namespace batch

}  // namespace edgematch::detail::exact
