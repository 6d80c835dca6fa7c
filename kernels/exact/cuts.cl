// A node's merit, and the sample from which the host sets the cuts. cuts.h describes the tables.
//
// Defines: CUTS, SCARCE, SCARCITY_WEIGHT, WEIGHED_MOVES (0 without weights), MERIT_PER_WEIGHT, and
// BYTE_DOT_PRODUCT: whether the device has Nvidia's instruction for that.
#include "cuts.h"

#if BYTE_DOT_PRODUCT

INLINE uint colour_merit(uint4 sides) {
  const uint words[4] = {sides.x, sides.y, sides.z, sides.w};
  uint squares = 0;
  uint distances = 0;
#pragma unroll
  for (int i = 0; i < 4; i++) {
    __asm__("dp4a.u32.u32 %0, %1, %1, %0;" : "+r"(squares) : "r"(words[i]));
    __asm__("vabsdiff4.u32.u32.u32.add %0, %1, %2, %0;"
            : "+r"(distances)
            : "r"(words[i]), "r"(SCARCE * 0x01010101u));
  }
  return squares + SCARCITY_WEIGHT * distances;
}

#else

// A CPU multiplies and adds neighbouring pairs in one instruction.
INLINE int4 partial_sums(int16 terms) {
  const int8 pairs = terms.even + terms.odd;
  return pairs.lo + pairs.hi;
}

INLINE uint colour_merit(uint4 sides) {
  const int16 counts = convert_int16(as_uchar16(sides));
#ifdef __SSE2__
  const int4 distances = as_int4(__builtin_ia32_psadbw128(as_char16(sides), (char16)SCARCE));
#else
  const int4 distances = partial_sums(max(counts - SCARCE, SCARCE - counts));
#endif
  const int4 fours = partial_sums(counts * counts) + SCARCITY_WEIGHT * distances;
  const int2 eights = fours.lo + fours.hi;
  return eights.x + eights.y;
}

#endif

INLINE uint merit_of(uint4 sides) {
  if (WEIGHED_MOVES == 0) return colour_merit(sides);
  return colour_merit((uint4)(sides.xyz, sides.w & 0xFFFF)) + MERIT_PER_WEIGHT * (sides.w >> 16);
}

INLINE uint cut_at(const Launch* launch, uint level) {
  return ((__global const uint*)launch->cuts)[2 * level];
}

INLINE uint4 root_sides(const Launch* launch) { return launch->cuts[(launch->params.levels + 1) / 2]; }

// No colour has fewer free sides than a free piece has of it, so whole words can be added and subtracted.
INLINE __global const uint4* piece_sides(const Launch* launch) {
  return launch->cuts + (launch->params.levels + 1) / 2 + 1;
}

// What a move takes from a node's free sides. `pieces` is `piece_sides`.
INLINE uint4 taken_by(__global const uint4* pieces, uint level, uint move) {
  __global const ushort* weights = (__global const ushort*)(pieces + WEIGHED_MOVES / 4);
  const uint weight = WEIGHED_MOVES ? weights[level * WEIGHED_MOVES + move] : 0;
  return pieces[move / 4] - (uint4)(0, 0, 0, weight << 16);
}

INLINE uint4 sides_after(const Launch* launch, __global const ushort* path, uint depth) {
  uint4 sides = root_sides(launch);
  for (uint level = 0; level < depth; level++) sides -= taken_by(piece_sides(launch), level, path[level]);
  return sides;
}

INLINE void sample_merit(const Launch* launch, uint level, uint merit) {
  const uint start = ((__global const uint*)launch->cuts)[2 * level + 1];
  const uint bin = min(sub_sat(merit, start) >> MERIT_BIN_BITS, MERIT_BINS - 1u);
  atomic_inc(launch->histograms + level * MERIT_BINS + bin);
}
