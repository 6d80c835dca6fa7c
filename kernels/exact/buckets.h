// The general candidate tables, which suit any problem. lib/exact/bucket_tables.cpp builds them, and compiles
// this file too.
//
// levels[i]   x: the level's first head. y, z: four links of 16 bits. w: how many of them are used.
// heads[key]  the first entry of a bucket, or 0.
//             key = x + first link's colour + colours * second link's colour.
// entries[j]  a move, with LAST_ENTRY on a bucket's last. Entry m is the plain move m, in no bucket.
// pieces[p]   x: its sides, unturned. y: the twin that becomes available once it is used.
// root[w]     the pieces that are available at the start, a bit each.
//
// A link is 4 * level + side: the square's `side` must match the square that was filled at that level.
#ifndef EDGEMATCH_KERNELS_BUCKETS_H
#define EDGEMATCH_KERNELS_BUCKETS_H

enum { LAST_ENTRY = 0x8000, MOVE_BITS = 0x7FFF };

#endif
