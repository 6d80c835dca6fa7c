// The look-ahead of a hunt. lib/plan/look_ahead.hpp explains the rule. Inner colours are numbered from 0, and
// a set of them has a bit for each.
//
// Defines: LOOKS_AHEAD, SET_BITS, PLACES.

#define HALF_BITS ((SET_BITS + 1) / 2)

typedef struct {
  // showing[turns - 1][word][half][set]: the sides whose piece has a colour of that half of the set on the
  // side that is `turns` further clockwise.
  Word showing[3][WORDS][2][1 << HALF_BITS];
  // planes[bit][0 or 1][word]: the sides whose next, or previous, side has a colour with that bit in its
  // number. The frame's colours all have the number 15.
  Word planes[4][2][WORDS];
  Word flipped[SIDES];  // what changes in a side's own word when its piece is used
} LookAheadTables;

#if LOCAL_TABLES
typedef __local const LookAheadTables* AheadTables;
#else
typedef __global const LookAheadTables* AheadTables;
#endif

// A field of GuidedLevel.ahead that counts sides.
INLINE uint turns_in(uint ahead, uint shift) { return ahead >> shift & 3; }

// Looks up `showing`. With `turns` 0 there is no such side, and every side passes.
INLINE Word sides_showing(AheadTables tables, uint word, uint turns, uint set) {
  const uint index = max(turns, 1u) - 1;
  const Word sides = tables->showing[index][word][0][set % (1 << HALF_BITS)] |
                     tables->showing[index][word][1][set >> HALF_BITS];
  return turns == 0 ? ~(Word)0 : sides;
}

// The set of colours that the pieces of these sides have `turns` further clockwise, which is 1 or 3.
INLINE uint colours_shown(AheadTables tables, uint word, uint turns, Word sides) {
  Word planes[4];
#pragma unroll
  for (int i = 0; i < 4; i++) planes[i] = tables->planes[i][turns / 2][word];
  uint colours = 0;
#pragma unroll
  for (int colour = 0; colour < SET_BITS; colour++) {
    const Word of_four =
        sides & (colour & 4 ? planes[2] : ~planes[2]) & (colour & 8 ? planes[3] : ~planes[3]);
    const Word found =
        of_four & (colour & 1 ? planes[0] : ~planes[0]) & (colour & 2 ? planes[1] : ~planes[1]);
    colours = add_if(found != 0, colours, 1u << colour);
  }
  return colours;
}
