// The general candidate tables, which suit any problem. lib/exact/bucket_tables.cpp builds them.
//
// levels[i]   x: the level's first head. y, z: four links of 16 bits. w: how many of them are real.
// heads[key]  the first entry of a bucket, or 0.
//             key = x + first link's colour + colours * second link's colour.
// entries[j]  a move, with LAST_ENTRY on a bucket's last. Entry m is the plain move m, in no bucket.
// pieces[p]   x: its sides, unturned. y: the twin that becomes available once it is used.
// root[w]     the pieces that are available at the start, a bit each.
//
// A link is 4 * level + side: my `side` must match the square filled at that level.

#define LAST_ENTRY 0x8000
#define MOVE_BITS 0x7FFF

#define BUCKET_ARGUMENTS                                                                    \
  __global const uint4 *levels, __global const uint *heads, __global const ushort *entries, \
      __global const uint2 *pieces, __global const uint *root

#if TOLERANT
#include "tolerance.cl"
#else
#define MOVES_PER_PIECE 4
INLINE uint link_count(uint4 level) { return level.w; }
#endif

INLINE uint link_at(uint4 level, uint index) {
  return (index < 2 ? level.y : level.z) >> 16 * (index & 1) & 0xFFFF;
}

INLINE uint turned_sides(uint sides, uint move) { return rotate(sides, 8 * (move & 3)); }

// The colour that a neighbour with these sides shows to `link`.
INLINE uint facing_colour(uint sides, uint link) { return colour_on(sides, (link & 3) ^ 2); }

INLINE uint after_entry(uint cursor, uint entry) { return entry & LAST_ENTRY ? 0 : cursor + 1; }
