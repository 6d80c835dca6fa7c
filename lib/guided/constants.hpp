#pragma once

// The constants of the guided search that no recipe changes, with their reasons.
#include "dispatch/sizers.hpp"

namespace edgematch::detail::guided {

// Passes.

/// A ledger names a pass by its plan, recipe, seed and width. Raise this when anything else changes a pass's
/// tree, so that units of different trees are never mixed. The tests pin one count for each preset.
inline constexpr int pass_version = 7;

/// A narrow pass reaches the ledger only when it ends, so it must take a CPU no more than seconds.
inline constexpr Width widest_narrow_pass{1'000'000};
inline constexpr double most_narrow_nodes = 256e6;
/// Widening and tapering never make a level narrower than this, since so few nodes may all lead to dead ends.
inline constexpr double least_narrowed_width = 1000;
/// If complex theory gives a level this many nodes, a beam is all but sure to get there.
inline constexpr double surely_reached = 1e9;
/// A deeper tree with every fault allowed has more nodes than any pass.
inline constexpr int most_exhaustive_levels = 64;
inline constexpr std::size_t exhaustive_sample = 32;

/// The first passes are so short that they may as well grow fast.
inline constexpr Width first_width{1U << 10U};
inline constexpr Width last_quick_width{1U << 19U};
inline constexpr double quick_growth = 8;
/// An unsharded search sizes its passes by the clock: a trial pass, and then one with so many times the nodes
/// that there seems to be time for. With no time limit, it plans for `open_ended_pass`.
inline constexpr Seconds trial_pass{0.3};
inline constexpr double oversize = 3;
inline constexpr Seconds open_ended_pass{20};
/// A crash loses one chunk. A chunk that takes longer than planned is recorded in parts.
inline constexpr Seconds chunk_time{8};
inline constexpr Seconds first_chunk_time{0.5};
inline constexpr Seconds longest_unrecorded{15};
inline constexpr GuessedRate guessed_rate{.of_gpu_unit = 2e8, .of_cpu_core = 1e7};

// Depth-first passes.

/// In a deeper tree, a few lucky boards own the later levels. A depth-first pass meets them one by one, and
/// has spent several times its nodes before its cuts are right.
inline constexpr int most_depth_first_levels = 127;

/// Below this scale of the built-in merit, many nodes may tie.
inline constexpr double faint_merit_scale = 0.5;
/// The host deals a pass's nodes to its units down to their roots, and devices search from there. With larger
/// subtrees, one could keep a CPU from its ledger. With smaller ones, a GPU would wait for the host.
inline constexpr double most_nodes_per_root = 8e6;
/// Only GPUs finish a pass of more nodes than this. Its subtrees are so many times as large, so that a chunk
/// is one descent, with one tail.
inline constexpr double long_pass_nodes = 1e14;
inline constexpr double long_pass_root_factor = 4;
/// With fewer, ranges of units would differ much by luck.
inline constexpr double least_roots = 4096;
/// The first descent has only guessed cuts, so it is small.
inline constexpr double first_descent_roots = 32;
/// A look-ahead drops nodes that have no future, so a pass holds as many solutions as a plain one that is so
/// many times as wide. This was measured on 24 generated boards of 9x7.
inline constexpr double look_ahead_gain = 2;
inline constexpr GuessedRate guessed_depth_first_rate{.of_gpu_unit = 5e8, .of_cpu_core = 6e7};

// Orders.

/// The planner's order replaces the usual ones if their tree has at least the first number of nodes, and its
/// own is so many times smaller, and has at most the last number.
inline constexpr double least_tree_to_reorder = 1e5;
inline constexpr double least_gain_of_reordering = 16;
inline constexpr double most_reordered_nodes = 1e15;

// Races.

/// A narrower heat says too little about an order, and a wider one says no more.
inline constexpr double narrowest_heat = 1e4;
inline constexpr double widest_heat = 1e9;
/// An order is judged by the board of this rank, as a share of its heats' width. The very best boards come in
/// a few families, and so are mostly luck.
inline constexpr double judged_share = 5e-5;
inline constexpr double least_judged_rank = 30;

// The host's beams.

/// The first board of a search only has to come quickly.
inline constexpr Width first_board_width{64};
/// Copies of a sampled node differ by a shuffle of the joins that are closed next, this many of them. With
/// more, the forecast is too good, since some copies always put off the hardest joins.
inline constexpr std::size_t shuffled_joins = 4;
/// The samples from which a hunt is forecast. On a 10x10, chance moves the first by a quarter and the second
/// by a tenth.
inline constexpr std::size_t forecast_sample = 2000;
inline constexpr std::size_t close_forecast_sample = 24'000;
/// A sample shrinks on a board whose paths take more steps than this to walk. A 16x16 with the usual colours
/// keeps all of it.
inline constexpr std::size_t forecast_steps_per_member = 10'000;
inline constexpr std::size_t least_forecast_sample = 64;

// Refilling a part of a board.

/// A part allows faults from its first square on if its tree without faults is no wider than this.
inline constexpr double widest_small_part = 1e12;
/// A part of at most this many squares is first tried on the host, where a beam of this width takes about 20
/// ms.
inline constexpr std::size_t most_small_part_squares = 64;
inline constexpr Width small_part_width{256};
/// A proof cuts nothing. Its pass needs a width only for its name.
inline constexpr Width proof_width{1};
/// No device could prove a part whose tree without faults is this wide.
inline constexpr double hopeless_proof_width = 1e18;
/// A proof's possible orders are compared by samples of this size.
inline constexpr std::size_t proof_forecast_sample = 256;
/// A proof of fewer nodes is not split into two passes, since planning those would take a CPU longer.
inline constexpr double few_proof_nodes = 2e7;
/// Proofs and passes take turns. The passes' first turn is this long, and each later turn grows by this
/// factor.
inline constexpr Seconds first_turn{2};
inline constexpr double turn_growth = 4;
/// In less time, a series hardly gets beyond its first passes.
inline constexpr Seconds least_order_time{0.5};
/// Parts that the search chooses start at this many squares, and each size grows by this factor.
inline constexpr std::size_t smallest_part = 16;
inline constexpr double part_growth = 1.5;
/// In the first round, a part gets this long for each of its squares.
inline constexpr Seconds first_time_per_square{0.02};

}  // namespace edgematch::detail::guided
