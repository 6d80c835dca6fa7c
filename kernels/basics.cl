// What all kernels share. A move is 4 * piece + turns.

#define INLINE static inline __attribute__((always_inline))

// `sides` has a byte for each side, up the lowest.
INLINE uint colour_on(uint sides, uint side) { return sides >> 8 * side & 255; }
