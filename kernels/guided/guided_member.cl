// Makes a member's board from its parent's, and works out its exact merit.
//
// A member is stored as a link, which stays while it has descendants so that their paths can be traced. A
// link has the moves from its parent, each in a field; then `faults of those moves << MEMBER_BITS | parent`;
// and its hash. A board is stored only for the next stage to read. It is a row of words:
//   - how many pieces of each group of twins are free;
//   - its counters and, with WEIGHTS, the sum of its moves' weights;
//   - each colour's free sides;
//   - each slot's colour, which is blank while no join uses it.
// A move is 4 * group + turns, and the hole is one more move. Colour 0 is blank: the rim, a hole, or no
// demand.
//
// Defines: GROUP_SIZE, TILE, ROW, FIELDS, FIELD_BITS, COLOURS, MOVES, COUNT_BITS, FREE_WORDS, SIDE_BITS,
// SLOT_WORDS, HOLES, LIMITS, WEIGHTS, LOCAL_COLOURS.
#include "basics.cl"
#include "guided.h"

#define FIELD_MASK ((1u << FIELD_BITS) - 1)
#define MEMBER_MASK ((1u << MEMBER_BITS) - 1)
#define SIDES_PER_WORD (32 / SIDE_BITS)
#define SIDE_WORDS ((COLOURS + SIDES_PER_WORD - 1) / SIDES_PER_WORD)

enum {
  COUNTERS_WORD = FREE_WORDS,
  WEIGHT_WORD,
  FIRST_SIDE_WORD = WEIGHT_WORD + WEIGHTS,
  FIRST_SLOT_WORD = FIRST_SIDE_WORD + SIDE_WORDS,
  STORED_WORDS = FIRST_SLOT_WORD + SLOT_WORDS,
  STORED_QUADS = (STORED_WORDS + 7) / 8 * 2,
  // In local memory, the words of a board besides its free pieces.
  OTHER_WORDS = SLOT_WORDS + COLOURS,
  FREE_SIDE = 1 << 16
};

typedef uint4 Link;

#if LOCAL_COLOURS
typedef __local const uint* MoveColours;
#else
typedef __global const uint* MoveColours;
#endif

// A board in local memory. ROW boards lie side by side, so that each has a bank of its own, and a board's
// words are ROW apart.
typedef struct {
  __local uint* free;
  __local uint* slots;
  __local uint* stocks;  // for each colour: FREE_SIDE for each of its free sides, and 1 for each open join
  uint counters;
  int weight;
} Board;

typedef struct {
  __local const MemberParams* params;
  __local const ColourParams* by_colour;
  MoveColours colours;                // a byte for each side of each move
  __global const uint* chosen_sides;  // of each move
  __global const int* merits;
  __global const uint4* parents;
} MemberSource;

// Where the board at this place of a tile starts, if each has so many words.
INLINE uint column_of(uint place, uint words) { return place / ROW * ROW * words + place % ROW; }

// `space` has the free pieces of all the tile's boards, and then their other words.
INLINE void find_board(Board* board, __local uint* space, uint place) {
  board->free = space + column_of(place, FREE_WORDS);
  board->slots = space + FREE_WORDS * TILE + column_of(place, OTHER_WORDS);
  board->stocks = board->slots + SLOT_WORDS * ROW;
}

INLINE ulong fields_of(uint4 words) { return upsample(words.y, words.x); }
INLINE uint field_at(ulong fields, uint shift) { return (uint)(fields >> shift) & FIELD_MASK; }
INLINE bool is_hole(uint move) { return HOLES && move == MOVES - 1; }
INLINE uint free_word_of(uint move) { return move / (128 / COUNT_BITS) % FREE_WORDS; }
INLINE uint free_shift_of(uint move) { return move / 4 * COUNT_BITS % 32; }
INLINE __local uchar* slot_at(const Board* board, uint offset) {
  return (__local uchar*)board->slots + offset;
}

// Stored boards are cut into pieces of 32 bytes, the least that a GPU reads, and like pieces lie together.
INLINE size_t quad_index(uint room, uint board, uint quad) {
  return ((size_t)(quad / 2) * room + board) * 2 + quad % 2;
}

INLINE void set_word(Board* board, uint word, uint value) {
  if (word < FREE_WORDS) {
    board->free[word * ROW] = value;
  } else if (word == COUNTERS_WORD) {
    board->counters = value;
  } else if (WEIGHTS && word == WEIGHT_WORD) {
    board->weight = (int)value;
  } else if (word < FIRST_SLOT_WORD) {
#pragma unroll
    for (uint i = 0; i < SIDES_PER_WORD; i++) {
      const uint colour = (word - FIRST_SIDE_WORD) * SIDES_PER_WORD + i;
      if (colour < COLOURS)
        board->stocks[colour * ROW] = (value >> SIDE_BITS * i & ((1u << SIDE_BITS) - 1)) * FREE_SIDE;
    }
  } else if (word < STORED_WORDS) {
    board->slots[(word - FIRST_SLOT_WORD) * ROW] = value;
  }
}

INLINE uint word_of(const Board* board, uint word) {
  if (word < FREE_WORDS) return board->free[word * ROW];
  if (word == COUNTERS_WORD) return board->counters;
  if (WEIGHTS && word == WEIGHT_WORD) return (uint)board->weight;
  if (word >= FIRST_SLOT_WORD) return word < STORED_WORDS ? board->slots[(word - FIRST_SLOT_WORD) * ROW] : 0;
  uint sides = 0;
#pragma unroll
  for (uint i = 0; i < SIDES_PER_WORD; i++) {
    const uint colour = (word - FIRST_SIDE_WORD) * SIDES_PER_WORD + i;
    if (colour != 0 && colour < COLOURS) sides |= board->stocks[colour * ROW] / FREE_SIDE << SIDE_BITS * i;
  }
  return sides;
}

INLINE void load_quads(Board* board, __global const uint4* stored, uint room, uint index, uint quads) {
#pragma unroll
  for (uint quad = 0; quad < quads; quad++) {
    const uint4 loaded = stored[quad_index(room, index, quad)];
    set_word(board, 4 * quad, loaded.x);
    set_word(board, 4 * quad + 1, loaded.y);
    set_word(board, 4 * quad + 2, loaded.z);
    set_word(board, 4 * quad + 3, loaded.w);
  }
}

INLINE void store_board(const Board* board, __global uint4* stored, uint room, uint index) {
#pragma unroll
  for (uint quad = 0; quad < STORED_QUADS; quad++) {
    stored[quad_index(room, index, quad)] =
        (uint4)(word_of(board, 4 * quad), word_of(board, 4 * quad + 1), word_of(board, 4 * quad + 2),
                word_of(board, 4 * quad + 3));
  }
}

INLINE void add_to(__local uint* word, uint more) {
#if GROUP_SIZE > 1
  // The word is the lane's own, but with an atomic a GPU need not wait for its old value.
  atomic_add(word, more);
#else
  *word += more;
#endif
}

INLINE void make_board(Board* board, const MemberSource* source, Link link) {
  __local const MemberParams* params = source->params;
  load_quads(board, source->parents, params->parent_room, link.z & MEMBER_MASK, STORED_QUADS);
  board->counters += link.z >> MEMBER_BITS;
  const uint levels = params->levels;
#pragma unroll
  for (uint level = 0; level < FIELDS; level++) {
    if (level >= levels) continue;
    const uint move = field_at(fields_of(link), level * FIELD_BITS);
    const uint colours = source->colours[move];
#pragma unroll
    for (uint side = 0; side < 4; side++) add_to(&board->stocks[colour_on(colours, side) * ROW], -FREE_SIDE);
    if (!is_hole(move)) add_to(&board->free[free_word_of(move) * ROW], -(1u << free_shift_of(move)));
    if (WEIGHTS) board->weight += source->merits[params->weights[level] + move];
    if (LIMITS) board->counters += source->chosen_sides[move] << COUNTER_BITS;
  }
#pragma unroll 1
  for (uint i = 0, opened = params->opened; i < opened; i++) {
    __local const OpenedJoin* join = &params->joins[i];
    *slot_at(board, join->slot_offset) =
        source->colours[field_at(fields_of(link), join->field_shift)] >> join->move_shift;
  }
#pragma unroll 1
  for (uint i = 0, vacated = params->vacated; i < vacated; i++)
    *slot_at(board, params->vacated_offsets[i]) = 0;
#pragma unroll
  for (uint word = 0; word < SLOT_WORDS; word++) {
    const uint colours = board->slots[word * ROW];
#pragma unroll
    for (uint i = 0; i < 4; i++) add_to(&board->stocks[colour_on(colours, i) * ROW], 1);
  }
}

// A colour's place in the merits.
INLINE uint stock_of(const Board* board, const MemberSource* source, uint colour) {
  const uint stock = board->stocks[colour * ROW];
  return source->by_colour[colour].first_stock + stock +
         stock / FREE_SIDE * (source->params->stock_step - FREE_SIDE);
}

// This is the one place where a kernel works out a merit. lib/guided/merit.hpp says what it means.
INLINE int merit_of(const Board* board, const MemberSource* source) {
  int merit =
      (WEIGHTS ? board->weight : 0) - (int)(board->counters & COUNTER_MASK) * source->params->fault_cost;
  __global const int* merits = source->merits + source->params->first_merit;
#pragma unroll
  for (uint colour = 1; colour < COLOURS; colour++) merit += merits[stock_of(board, source, colour)];
  return merit;
}
