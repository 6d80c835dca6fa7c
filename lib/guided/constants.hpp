#pragma once

// The tuned constants of the guided search, with their reasons.
#include "edgematch/options.hpp"

namespace edgematch::detail::guided {

// Merit: the logarithm of an estimated number of ways to finish a partial board.

/// Kernels work in whole numbers, so a merit is counted in these parts of one natural logarithm (a nat).
inline constexpr int merit_unit = 256;
/// What one mismatch takes from a merit. It is high enough that a beam mismatches only when few moves match.
inline constexpr std::int32_t break_cost = 5 * merit_unit;
/// What a side that stays unmatched counts for, where a matched join counts 1. The frame has few colours, so
/// a mismatch gains less there.
inline constexpr double inner_looseness = 0.3;
inline constexpr double frame_looseness = 0.05;
/// Open joins count for less than in full. A beam can choose how to close them, but is stuck with its pieces.
inline constexpr double open_join_share = 0.7;

// One beam.

/// The histogram from which a cut is picked is fine enough to split near ties, and spans 128 nats.
inline constexpr int bins = 2048;
inline constexpr int bin_width = merit_unit / 16;
/// Most children rank below the best parent, so only this many bins lie above it.
inline constexpr int bins_above_best = bins / 4;
/// The cut comes from a sample, so it aims to fill only this share of the room that there is.
inline constexpr double share_filled = 0.92;
/// A CPU's memory is the host's, so a beam there takes no more than this.
inline constexpr std::uint64_t most_host_bytes = std::uint64_t{256} << 20U;
/// With no more members than this for each compute unit, a launch is too short for a display to reset.
inline constexpr std::size_t most_members_per_unit = 250'000;
/// A beam reports as many boards as the standings keep.
inline constexpr std::size_t wanted_boards = 100;

// A series of beams.

/// The first beam is narrow, so that a board comes at once. Each next one is at most so many times as wide.
inline constexpr std::size_t narrowest = 128;
inline constexpr std::size_t growth = 8;
/// A crash or a signal loses the beam in hand, so none is planned to take longer than this.
inline constexpr Seconds longest_beam{25};
/// A beam that the time limit cuts off gives nothing, and its time is only an estimate.
inline constexpr double share_of_time_left = 0.85;
/// The first few moves are random, so that beams do not all grow from the same best corner.
inline constexpr std::size_t levels_per_random_move = 50;
/// The share of the time that beams get if they score best, and if they are two points or more behind. The
/// other search always keeps a little, so that it can take the lead.
inline constexpr double leading_share = 0.95;
inline constexpr double trailing_share = 0.05;
/// A crash loses the statistics of one stint. Later stints are longer, to keep a week's ledger small.
inline constexpr Seconds shortest_stint{5};
inline constexpr Seconds longest_stint{60};

// The host's own beams.

/// The first board of a search only has to come quickly.
inline constexpr std::size_t first_board_width = 64;
/// An opening has enough partial boards for a device to split among its lanes.
inline constexpr std::size_t opening_width = 1000;

}  // namespace edgematch::detail::guided
