// Reading the general candidate tables.
#include "buckets.h"

#define BUCKET_ARGUMENTS                                                                    \
  __global const uint4 *levels, __global const uint *heads, __global const ushort *entries, \
      __global const uint2 *pieces, __global const uint *root

INLINE uint link_count(uint4 level) { return level.w; }

INLINE uint link_at(uint4 level, uint index) {
  return (index < 2 ? level.y : level.z) >> 16 * (index & 1) & 0xFFFF;
}

INLINE uint turned_sides(uint sides, uint move) { return rotate(sides, 8 * (move & 3)); }

// The colour that a neighbour with these sides shows to `link`.
INLINE uint facing_colour(uint sides, uint link) { return colour_on(sides, (link & 3) ^ 2); }

INLINE uint after_entry(uint cursor, uint entry) { return entry & LAST_ENTRY ? 0 : cursor + 1; }
