// What all kernels share. A move is 4 * piece + turns.

#define INLINE static inline __attribute__((always_inline))

// `sides` has a byte for each side, up the lowest.
INLINE uint colour_on(uint sides, uint side) { return sides >> 8 * side & 255; }

// A lane's place in a row that has a 16-bit item for each lane. Two neighbouring items share a bank of local
// memory, so they go to lanes of different warps, which avoids conflicts.
INLINE uint halfword_column(uint lane, uint lanes) {
  return lanes % 64 != 0 ? lane : lane / 64 * 64 + lane % 32 * 2 + lane / 32 % 2;
}
