#pragma once

// The tuned constants of the guided search, with their reasons.
#include "dispatch/sizers.hpp"

namespace edgematch::detail::guided {

// Merit: the logarithm of an estimated number of ways to finish a partial board.

/// Kernels work in whole numbers, so a merit is counted in these parts of one natural logarithm (a nat).
inline constexpr int merit_unit = 256;

struct MeritSettings {
  /// In counting the ways to finish, each unmatched side multiplies a way by this. At 0, every side must be
  /// matched. The frame has few colours, so a mismatch gains less there.
  double inner_looseness = 0;
  double frame_looseness = 0;
  /// From 0, where each open join just uses up a free side, to 1, where the ways to close it count in full. A
  /// beam can choose how to close its joins, but is stuck with its pieces, so joins matter less.
  double open_join_share = 0;
};

inline constexpr MeritSettings loose_merit{0.3, 0.05, 0.7};
/// Rows end before the frame does, so its pieces are in surplus and their colours need not pair off.
inline constexpr MeritSettings rows_merit{0.3, 8, 0.7};
/// For a hunt in which every side must be matched.
inline constexpr MeritSettings tight_merit{0.001, 0.001, 0.75};
/// What a mismatch and a hole take from a merit. A beam then accepts such faults only when few moves match. A
/// hole keeps its piece, whose sides still add to the merit, so at a cost of 6 a beam fills with holes.
inline constexpr int mismatch_cost = 4 * merit_unit;
inline constexpr int hole_cost = 12 * merit_unit;

/// If complex theory gives a level this many nodes, a beam is all but sure to get there.
inline constexpr double surely_reached = 1e9;

// The pilot.

/// Up to this width the pilot follows every node, and needs no sample.
inline constexpr double widest_exact = 2048;
/// A real beam soon parts from a forecast one, the more so the narrower it is. So after each run of levels,
/// the pilot starts again from a sample of real nodes.
inline constexpr int levels_between_samples = 32;
/// Each sample costs a walk from the root, so they end once they have cost this many nodes. A CPU then starts
/// a pass of any width within seconds.
inline constexpr double most_sample_nodes = 1e8;
/// In a series of passes the pilot is brief: its samples may cost this share of the pass's nodes. That pays
/// for the first run of levels, where merits lie so close that a cut a little too high kills the beam. Every
/// shard repeats the samples, hence the limit.
inline constexpr double brief_sample_share = 0.025;
inline constexpr double most_brief_sample_nodes = 2e10;
/// A sample whose weights add up to less than this share of the level's nodes is drawn again, more evenly.
inline constexpr double least_sampled_share = 0.6;
/// A run of levels is forecast again in two halves if the real beam dies out, or has more or fewer nodes than
/// forecast by these factors.
inline constexpr double most_overshoot = 4;
inline constexpr double most_undershoot = 16;
/// Copies of a sampled node differ by a shuffle of the joins that are closed next, this many of them. With
/// more, the forecast is too good, since some copies always put off the hardest joins.
inline constexpr std::size_t shuffled_joins = 4;

/// A pilot's sample grows with the root of the width, so that its time is always small beside the pass's.
/// A hunt's beam is cut at fewer levels, and so strays less.
inline constexpr double sample_per_root = 7.5;
inline constexpr double hunt_sample_per_root = 0.25;
inline constexpr std::size_t smallest_sample = 1500;
inline constexpr std::size_t largest_sample = 16384;
/// The forecast of a hunt needs less precision than a pilot.
inline constexpr std::size_t forecast_sample = 2000;
/// On a costly board that sample shrinks, so that walking its paths takes at most this many steps. A 16x16
/// with the usual colours keeps the whole sample.
inline constexpr std::size_t most_forecast_steps = 20'000'000;
inline constexpr std::size_t least_forecast_sample = 64;
/// Few parents have the merit to afford a fault. Faults are tried only below the best parents, as many as
/// give this share of the faulty children. With 0.9 a node takes a sixth longer, for about the same score in
/// a given time. With 0.55 scores fall.
inline constexpr double faulty_share_kept = 0.75;
/// On this many last levels a move may have any number of mismatches, since most that are left have several.
inline constexpr int levels_with_any_mismatches = 10;
/// Only the best boards matter, so the last levels narrow by this factor each, to this share of the width.
/// With less, a forecast that is a little too good would leave no board.
inline constexpr double taper = 1.5;
inline constexpr double last_share = 1.0 / 64;
/// An early node near the cut seldom has descendants above the later cuts. So a pass widens on its way down.
struct Widening {
  /// The share of its width that a pass starts with.
  double least_share = 1;
  /// The share grows with this power of the depth.
  int power = 0;
  /// Where the pass has its whole width: 0 is the tree's widest level, and 1 the last level.
  double peak = 0;
};

inline constexpr Widening hunt_widening{1.0 / 16, 2, 0};
inline constexpr Widening rows_widening{1.0 / 64, 4, 0.15};
/// For the goals that allow faults.
inline constexpr Widening faulty_widening{1.0 / 64, 2, 0.5};
/// Widening and tapering never make a level narrower than this, since so few nodes may all lead to dead ends.
inline constexpr double least_narrowed_width = 1000;
/// Where the pilot has this many nodes, the pass is all but sure to have some.
inline constexpr double well_filled = 200;
/// The first board of a search only has to come quickly.
inline constexpr Width first_board_width{64};

// Refilling a part of a board.

/// A part allows faults from its first square on if its tree without faults is no wider than this.
inline constexpr double widest_small_part = 1e12;
/// A part of at most this many squares is first tried on the host, where a beam of this width takes about 20
/// ms.
inline constexpr std::size_t most_small_part_squares = 64;
inline constexpr Width small_part_width{256};
/// A proof cuts nothing. Its pass needs a width only for its name.
inline constexpr Width proof_width{1};
/// A proof's possible orders are compared by samples of this size.
inline constexpr std::size_t proof_forecast_sample = 256;
/// A proof of fewer nodes is not split into two passes, since compiling a second kernel would take a CPU
/// longer.
inline constexpr double few_proof_nodes = 2e7;
/// A part has many short series, so their pilots must be quick.
inline constexpr std::size_t largest_part_sample = 2048;
/// Proofs and passes take turns. The passes' first turn is this long, and each later turn grows by this
/// factor.
inline constexpr Seconds first_turn{2};
inline constexpr double turn_growth = 4;
/// In less time, a series hardly gets beyond its pilots.
inline constexpr Seconds least_order_time{0.5};
/// Parts that the search chooses start at this many squares, and each size grows by this factor.
inline constexpr std::size_t smallest_part = 16;
inline constexpr double part_growth = 1.5;
/// In the first round, a part gets this long for each of its squares.
inline constexpr Seconds first_time_per_square{0.02};

// The look-ahead.

/// With shorter lines, looking ahead gains a sixth or less on a GPU, and the back-and-forth order that it
/// needs loses about as much.
inline constexpr int shortest_line_ahead = 10;
/// The kernel's tables double with every second colour.
inline constexpr int most_colours_ahead = 12;
/// The pilot does not look ahead. About this share of the nodes that it forecasts are walked.
inline constexpr double share_left_by_look_ahead = 0.45;

// Passes.

/// A ledger names a pass by its plan, seed and width. Raise these when anything else changes a pass's tree,
/// such as the pilot or its constants, so that units of different trees are never mixed.
inline constexpr int hunt_pass_version = 1;
inline constexpr int best_board_pass_version = 2;

/// The first passes are so short that they may as well grow fast. All of a hunt's passes grow so, since the
/// work that a pass repeats finds no new solution.
inline constexpr std::uint64_t first_width = 1U << 10U;
inline constexpr std::uint64_t last_quick_width = 1U << 19U;
inline constexpr std::uint64_t quick_growth = 8;
/// An unsharded search widens each pass to suit the time left, by at most this factor. With no time limit, it
/// aims at passes of this length.
inline constexpr double most_growth = 1000;
inline constexpr Seconds open_ended_pass{20};
/// A crash loses one chunk. Each chunk has a slow start and end, so they should not be much shorter.
inline constexpr Seconds chunk_time{8};
inline constexpr Seconds first_chunk_time{0.5};
inline constexpr GuessedRate guessed_rate{.of_gpu_unit = 1e8, .of_cpu_core = 1e7};

// Launches.

/// A lane looks for a task, or for the end of the launch, after this many steps.
inline constexpr unsigned stretch = 32;
/// Stacks are split again when one lane in this many is idle, but not before the launch has made the least
/// steps that pay for starting it.
inline constexpr std::size_t lanes_per_idle_lane = 16;
inline constexpr unsigned least_gpu_steps = 1024;
inline constexpr unsigned least_cpu_steps = 8192;
/// Most parts of a stack hold little work, so there must be several for each lane.
inline constexpr std::size_t tasks_per_lane = 8;
inline constexpr std::size_t most_parts = 64;
inline constexpr std::size_t board_room = 2048;
/// More lanes than these stacks have room for would add little speed.
inline constexpr std::uint64_t most_stack_bytes = std::uint64_t{1} << 30U;
/// The self-test's pass is wide enough to be split, and quick for the host to count.
inline constexpr Width self_test_width{96};
/// Where faults are allowed, a node may try every turn of every piece. So the self-test's pass narrows until
/// it can try at most this many moves. A 16x16 keeps the whole width.
inline constexpr std::uint64_t most_self_test_moves = 26'000'000;
inline constexpr Width least_self_test_width{8};

}  // namespace edgematch::detail::guided
