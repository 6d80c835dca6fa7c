// A member of a beam: a partial board, reduced to what its future depends on. lib/guided/beam_tables.cpp
// builds the tables.
//
// Its words are:
//   its merit      the sum of its stocks' merits, less a cost for each mismatch
//   free pieces    a bit each
//   stocks         for each colour, an index into `stock_merits`. It falls by `side_step` for each side that
//                  leaves the free pieces, and is one higher for each open join that waits for the colour
//   open joins     the colour of each, in a byte called its slot
//
// masks[row * piece_words + w] has a bit for each of 32 pieces, in each of four turns. Row `side * colours +
// c` has the moves that show c on that side. The rows after those have the moves that suit each kind of
// square.
//
// Defines: TILE. That many members are interleaved, so that neighbouring lanes read neighbouring words.

typedef struct {
  MemberFormat format;
  BeamSquare square;
  int break_cost;
  __global const uint* sides;  // by move
  __global const uint4* masks;
  __global const int* stock_merits;
} Rules;

#define MERIT 0

// This avoids `member % TILE`, which LLVM narrows to a few bits that Oclgrind then fails to wrap.
INLINE size_t member_offset(const Rules* rules, uint member) {
  return (size_t)(member / TILE) * TILE * (rules->format.words - 1) + member;
}

INLINE uint free_word(uint index) { return (1 + index) * TILE; }

INLINE uint stock_word(const Rules* rules, uint colour) {
  return free_word(rules->format.piece_words + colour);
}

INLINE uint slot_word(const Rules* rules, uint slot) {
  return stock_word(rules, rules->format.colours + slot / 4);
}

INLINE uint wanted_colours(const Rules* rules, __global const uint* member) {
  uint wanted = rules->square.hinted_colours;
#pragma unroll
  for (uint side = 0; side < 4; side++) {
    const uint slot = rules->square.closed_slots[side];
    if (slot != NO_SLOT) wanted |= colour_on(member[slot_word(rules, slot)], slot % 4) << 8 * side;
  }
  return wanted;
}

// Nonzero in the bytes of the sides that mismatch.
INLINE uint wrong_sides(const Rules* rules, uint shown, uint wanted) {
  return (shown ^ wanted) & rules->square.closed;
}

// What placing a side does to the stock of its own colour.
INLINE uint stock_change(const Rules* rules, uint side, uint wrong) {
  const uint closes = colour_on(rules->square.closed, side) != 0 && colour_on(wrong, side) == 0;
  return (colour_on(rules->square.opened, side) & 1) - closes - rules->format.side_step;
}

INLINE int merit_after(const Rules* rules, __global const uint* member, uint wanted, uint move) {
  const uint shown = rules->sides[move];
  const uint wrong = wrong_sides(rules, shown, wanted);
  int merit = member[MERIT];
#pragma unroll
  for (uint side = 0; side < 4; side++) {
    const uint colour = colour_on(shown, side);
    uint stock = member[stock_word(rules, colour)];
#pragma unroll
    for (uint earlier = 0; earlier < side; earlier++)
      stock += colour_on(shown, earlier) == colour ? stock_change(rules, earlier, wrong) : 0;
    merit += rules->stock_merits[stock + stock_change(rules, side, wrong)] - rules->stock_merits[stock];
  }
  if (wrong == 0) return merit;

    // A mismatched join stops waiting for its colour.
#pragma unroll
  for (uint side = 0; side < 4; side++) {
    if (colour_on(wrong, side) == 0) continue;
    const uint colour = colour_on(wanted, side);
    uint stock = member[stock_word(rules, colour)];
#pragma unroll
    for (uint other = 0; other < 4; other++) {
      stock += colour_on(shown, other) == colour ? stock_change(rules, other, wrong) : 0;
      stock -= other < side && colour_on(wrong, other) != 0 && colour_on(wanted, other) == colour;
    }
    merit += rules->stock_merits[stock - 1] - rules->stock_merits[stock] - rules->break_cost;
  }
  return merit;
}

// Writes all of a child but its merit, which `choose` has stored.
INLINE void make_child(const Rules* rules, __global const uint* parent, uint move, __global uint* child) {
#pragma unroll 8
  for (uint word = 1; word < rules->format.words; word++) child[word * TILE] = parent[word * TILE];
  child[free_word(move / 128)] ^= 1u << move / 4 % 32;
  const uint shown = rules->sides[move];
  const uint wanted = wanted_colours(rules, parent);
  const uint wrong = wrong_sides(rules, shown, wanted);
#pragma unroll
  for (uint side = 0; side < 4; side++) {
    child[stock_word(rules, colour_on(shown, side))] += stock_change(rules, side, wrong);
    if (colour_on(wrong, side) != 0) child[stock_word(rules, colour_on(wanted, side))]--;
    const uint slot = rules->square.opened_slots[side];
    if (slot == NO_SLOT) continue;
    __global uint* word = child + slot_word(rules, slot);
    *word = bitselect(*word, colour_on(shown, side) << slot % 4 * 8, 255u << slot % 4 * 8);
  }
}

// Goes through the moves of a member's free pieces that have at most `most_wrong` mismatches: 0, 1 or 4.
typedef struct {
  uint most_wrong;
  uint next_word;
  ulong low_turns;  // what is left of the word before
  ulong high_turns;
} Moves;

INLINE uint4 moves_in_word(const Rules* rules, __global const uint* member, uint wanted, uint word,
                           uint most_wrong) {
  const MemberFormat format = rules->format;
  uint4 once = 0;
  uint4 twice = 0;
#pragma unroll
  for (uint side = 0; side < 4; side++) {
    if (colour_on(rules->square.closed, side) == 0) continue;
    const uint4 wrong =
        ~rules->masks[(side * format.colours + colour_on(wanted, side)) * format.piece_words + word];
    twice |= once & wrong;
    once |= wrong;
  }
  const uint4 barred = most_wrong == 0 ? once : most_wrong == 1 ? twice : (uint4)0;
  return rules->masks[rules->square.suitable_row * format.piece_words + word] & member[free_word(word)] &
         ~barred;
}

// False if none is left.
INLINE bool next_move(const Rules* rules, __global const uint* member, uint wanted, Moves* moves,
                      uint* move) {
  while ((moves->low_turns | moves->high_turns) == 0) {
    if (moves->next_word == rules->format.piece_words) return false;
    const uint4 found = moves_in_word(rules, member, wanted, moves->next_word++, moves->most_wrong);
    moves->low_turns = upsample(found.y, found.x);
    moves->high_turns = upsample(found.w, found.z);
  }
  const bool is_high = moves->low_turns == 0;
  const ulong bits = is_high ? moves->high_turns : moves->low_turns;
  const uint bit = popcount(~bits & (bits - 1));
  moves->low_turns &= moves->low_turns - 1;
  if (is_high) moves->high_turns &= moves->high_turns - 1;
  *move = 128 * (moves->next_word - 1) + 4 * (bit % 32) + 2 * is_high + bit / 32;
  return true;
}
