// The colour that each of a lane's pieces shows to a square of a later line, for the mask kernel.
//
// There is a byte for each level. Four levels share a word, and words are interleaved by lane, so each lane
// keeps to its own bank of local memory. On a big board these bytes would crowd out lanes. So if FAR_RING is
// set, local memory is a ring of FAR_ROOM levels, and those before them spill to global memory.
//
// Defines: GROUP_SIZE, FAR_RING, and FAR_ROOM, a multiple of 4.

// Levels with no far colour read a zero byte, which lies after the ring, or else after the last level.
#define FAR_WORDS (FAR_ROOM / 4 + FAR_RING)

// A group of 128 lanes or a multiple has a cheaper layout, also free of bank conflicts: a row of bytes for
// each level, in which neighbouring bytes go to lanes of different warps.
#define FAR_ROWS (!FAR_RING && GROUP_SIZE % 128 == 0)

typedef struct {
  __local uint* words;  // the lane's first word
  __local uchar* bytes;
  __global uint* spill;
  uint first;  // the first level in the ring; a multiple of 4
} FarColours;

INLINE uint first_far_byte(uint lane) {
  return FAR_ROWS ? lane / 128 * 128 + lane % 32 * 4 + lane / 32 % 4 : 4 * lane;
}

INLINE uint offset_of_place(uint place) {
  return place * GROUP_SIZE - (FAR_ROWS ? 0 : place % 4 * (GROUP_SIZE - 1));
}
INLINE uint far_offset(uint level) { return offset_of_place(FAR_RING ? level % FAR_ROOM : level); }
INLINE uint zero_offset(uint levels) { return offset_of_place(FAR_RING ? FAR_ROOM : levels); }

// The first level that lies beyond the ring.
INLINE uint end_of_ring(const FarColours* far) { return far->first + FAR_ROOM; }

// Makes `level` one of the ring's first four. Going back drops the levels at its far end.
INLINE void move_ring(FarColours* far, uint level) {
  const uint from = far->first / 4;
  const uint to = level / 4;
  for (uint word = from; word < to; word++) far->spill[word] = far->words[word % (FAR_ROOM / 4) * GROUP_SIZE];
#pragma unroll 4
  for (uint word = to; word < min(from, to + FAR_ROOM / 4); word++)
    far->words[word % (FAR_ROOM / 4) * GROUP_SIZE] = far->spill[word];
  far->first = 4 * to;
}
