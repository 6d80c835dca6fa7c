// The tables of the mask kernel. lib/exact/mask/mask_tables.cpp builds them, and compiles this file too.
//
// levels[i]   the level that gives its far colour << 16 | its first record.
// records[k]  x, y, z: selectors, bit by bit a word number. w: first entry << 16.
//             k = first record + near colour + colours * far colour.
// filters[f]  the bit positions that a level's rules leave to a bucket. Filter 0 leaves all.
//             f = k + filter_offsets[i], or 0 if that is negative.
// entries[j]  near colour << 24 | far colour << 16 | a bit for the word << WORD_SHIFT |
//             a second bit to toggle.
//             j = first entry + bit position. The colours are those that the move shows to later levels.
// moves[m]    x: the bits to toggle. y: the bit for their word. z: its own bit position. w: its sides.
// keyed_sides[k], with cuts: the sides of the piece that has bit k of the free pieces.
//             With weights, a ushort for each level and entry follows.
// exits[i]    the sides of level i that give the near and the far colour, a byte each; 4 for none.
#ifndef EDGEMATCH_KERNELS_MASK_H
#define EDGEMATCH_KERNELS_MASK_H

enum {
  WORD_SHIFT = 5,
  LEVEL_BITS = 16,
  // In local memory, a level is its far colour's byte offset << RECORD_BITS | its first record.
  RECORD_BITS = 13
};

#endif
