// A hunt runs these kernels on a tree with cuts, where a move is a node only if its merit reaches its level's
// cut. lib/plan/side_merit.hpp explains that merit. The host compiles this file too.
//
// A node's free sides are a uint4, with a byte for each colour. The table of cuts has a uint2 for each level,
// and is padded to a whole uint4: the level's cut, and the merit at which its histogram starts. Then come the
// root's free sides, and then the sides of each piece.
//
// With a caller's weights, a ushort for each level and move follows. The last two bytes of a node's free
// sides then hold no colours, but the sum of its moves' weights.
//
// The host sets the cuts from a sample of the moves that were tried, whether or not they were kept. Each
// level has a histogram of their merits, whose first and last bins also take those beyond them.
#ifndef EDGEMATCH_KERNELS_CUTS_H
#define EDGEMATCH_KERNELS_CUTS_H

enum { MERIT_BINS = 256, MERIT_BIN_BITS = 8 };

// A lane samples the last move of one stretch in so many, and a CPU core one move in so many.
enum { STRETCHES_PER_SAMPLE = 8, MOVES_PER_SAMPLE = 256 };

#endif
