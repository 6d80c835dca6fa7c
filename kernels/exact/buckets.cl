// Reading the general candidate tables.
//
// Defines: HALVES.
#include "buckets.h"

#define BUCKET_ARGUMENTS                                                                    \
  __global const uint4 *levels, __global const uint *heads, __global const ushort *entries, \
      __global const uint2 *pieces, __global const uint *root

INLINE uint link_count(uint4 level) { return level.w; }

INLINE uint link_at(uint4 level, uint index) {
  return (index < 2 ? level.y : level.z) >> 16 * (index & 1) & 0xFFFF;
}

// Halves are numbered in pairs from 1, and colour 0 joins itself.
INLINE uint other_half(uint colour) { return colour == 0 ? 0 : ((colour - 1) ^ 1) + 1; }

// With HALVES, the upper and left sides have the half that they need, so that sides which match are equal.
INLINE uint with_needed_halves(uint sides) {
  return HALVES ? other_half(sides >> 24) << 24 | (sides & 0x00FFFF00) | other_half(sides & 255) : sides;
}

// `sides` are those of the unturned piece.
INLINE uint turned_sides(uint sides, uint move) {
  return with_needed_halves(rotate(with_needed_halves(sides), 8 * (move & 3)));
}

// The colour that a neighbour with these sides shows to `link`.
INLINE uint facing_colour(uint sides, uint link) { return colour_on(sides, (link & 3) ^ 2); }

INLINE uint after_entry(uint cursor, uint entry) { return entry & LAST_ENTRY ? 0 : cursor + 1; }
