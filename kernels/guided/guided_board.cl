// A lane's partial board: which pieces are free, which colours its open joins wait for, and its merit.
//
// Every side of a free piece has a number, and those of one colour fill one word of bits (or several, if
// LONG_LISTS). So a few ANDs give the free pieces that fit a square. A square's sides are counted clockwise
// from its first, and a move is named by the side that it lays there. Colour 0 and side 0 are blank: the rim,
// a hole, or no demand. lib/guided/side_lists.hpp builds the tables.
//
// Defines: GROUP_SIZE, WORD_BITS, WORDS, COLOURS, LEVELS, SLOTS, STOCKS, STOCK_STEP, BLANK_STOCK, SUITS_ROWS,
// WIDE_SLOTS, LONG_LISTS, TWINS, LIMITS, LOCAL_TABLES, SLOT_ROW.
#include "basics.cl"
#include "guided.h"
#include "predicated.cl"

#if WORD_BITS == 64
typedef ulong Word;
#else
typedef uint Word;
#endif

// A slot's number for each of the four sides.
#if WIDE_SLOTS
typedef ulong Slots;
#else
typedef uint Slots;
#endif

#define SIDES (WORDS * WORD_BITS)
#define FREE_ROWS (SIDES / 32)

enum { CLOSED, OPENED };

#include "guided_look_ahead.cl"

// The widest fields come first, so that there is no padding between them.
typedef struct {
  ulong pieces[SIDES];  // for each side: itself, and the three that follow it clockwise
#if LOOKS_AHEAD
  LookAheadTables ahead;
#endif
  Word suits[SUITS_ROWS][WORDS];
  Word next_to[2][WORDS][COLOURS];  // sides whose next (0) or previous (1) side has this colour
  Slots slots[2][LEVELS];
  uint colours[SIDES];  // the colours of the four sides in `pieces`, a byte each
  GuidedLevel levels[LEVELS];
  short gains[STOCKS][STOCK_CHANGES];  // by the stock before the move
  ushort next_twin[TWINS ? SIDES : 1];
  ushort first_word[COLOURS];
  uchar colour_of_word[WORDS + 1];
  uchar is_chosen[COLOURS];
} TableFields;

#if LOCAL_TABLES
typedef __local const TableFields* Tables;
#else
typedef __global const TableFields* Tables;
#endif

typedef struct {
  uint free[FREE_ROWS];
  uint stocks[COLOURS];
  uint slots[SLOTS];
} EmptyBoard;

// A lane's board in local memory. Each array is stored as rows with an item for every lane of the group, and
// each pointer is to this lane's item in the first row.
typedef struct {
  __local uint* free;
  __local int* stocks;  // each colour's free sides and open joins, as an index into `gains`
  __local uchar* slots;
  __local ushort* allowed;  // for each place along a line, the onward colours of its next square
} Board;

// Four runs of 32 lanes share the words of a row of slots, so that each lane of a run has its own bank.
INLINE uint place_among_slots(uint lane) {
  return SLOT_ROW % 128 == 0 ? lane / 128 * 128 + lane % 32 * 4 + lane / 32 % 4 : lane;
}

INLINE void clear_board(const Board* board, __global const EmptyBoard* empty) {
  for (uint row = 0; row < FREE_ROWS; row++) board->free[row * GROUP_SIZE] = empty->free[row];
  for (uint row = 0; row < COLOURS; row++) board->stocks[row * GROUP_SIZE] = empty->stocks[row];
  for (uint row = 0; row < SLOTS; row++) board->slots[row * SLOT_ROW] = empty->slots[row];
  for (uint row = 0; row < LOOKS_AHEAD * PLACES; row++) board->allowed[row * GROUP_SIZE] = 0;
}

INLINE uint side_of(ulong piece, uint index) { return (uint)(piece >> 16 * index) & SIDE_MASK; }
INLINE uint first_word_of(Tables tables, uint colour) {
  return LONG_LISTS ? tables->first_word[colour] : colour;
}
INLINE uint colour_of_word(Tables tables, uint word) {
  return LONG_LISTS ? tables->colour_of_word[word] : word;
}
INLINE uint slot_of(Slots slots, uint index) {
  return WIDE_SLOTS ? side_of(slots, index) : colour_on((uint)slots, index);
}

// The colours that a level's square should show, a byte for each side.
INLINE uint wanted_colours(const Board* board, Slots closed) {
  uint wanted = 0;
#pragma unroll
  for (uint i = 0; i < 4; i++) wanted |= (uint)board->slots[slot_of(closed, i) * SLOT_ROW] << 8 * i;
  return wanted;
}

INLINE void set_slots(const Board* board, Slots slots, uint colours) {
#pragma unroll
  for (uint i = 0; i < 4; i++) board->slots[slot_of(slots, i) * SLOT_ROW] = colours >> 8 * i;
}

INLINE Word free_sides(const Board* board, uint word) {
#if WORD_BITS == 64
  return upsample(board->free[(2 * word + 1) * GROUP_SIZE], board->free[2 * word * GROUP_SIZE]);
#else
  return board->free[word * GROUP_SIZE];
#endif
}

// Takes a piece from the free ones, or gives it back.
INLINE void flip_piece(const Board* board, ulong piece) {
#pragma unroll
  for (uint i = 0; i < 4; i++) {
    const uint side = side_of(piece, i);
#if GROUP_SIZE > 1
    // The word is the lane's own, but with an atomic a GPU need not wait for its old value.
    atomic_xor(&board->free[side / 32 * GROUP_SIZE], 1u << side % 32);
#else
    board->free[side / 32 * GROUP_SIZE] ^= 1u << side % 32;
#endif
  }
}

// Removes from the stocks the joins that a move closes without a match, or with `sign` -1 restores them.
// `lost` has their colours. Either way, returns the change of merit for removing them, which `gains` lists
// under the stock before the removal.
INLINE int lose_joins(const Board* board, Tables tables, uint lost, int sign) {
  int gain = 0;
  while (lost != 0) {
    const uint place = (31 - clz(lost)) & 24;
    __local int* stock = &board->stocks[(lost >> place) * GROUP_SIZE];
    const int old = *stock;
    *stock = old - sign;
    gain += tables->gains[max(old, old - sign)][JOIN_LOST];
    lost &= (1u << place) - 1;
  }
  return gain;
}

// Works out the stocks that follow from taking a piece's sides, or with `sign` -1 from giving them back.
// Many moves fall below the cut, so nothing is written yet. Returns the change of merit for taking the sides.
INLINE int stocks_after(const Board* board, Tables tables, uint colours, uint changes, int sign,
                        int stocks[4]) {
  int gain = 0;
#pragma unroll
  for (uint i = 0; i < 4; i++) {
    int old = board->stocks[colour_on(colours, i) * GROUP_SIZE];
    // A piece can show one colour on several sides.
#pragma unroll
    for (uint earlier = 0; earlier < i; earlier++)
      old = colour_on(colours, earlier) == colour_on(colours, i) ? stocks[earlier] : old;
    const int change = colour_on(changes, i);
    stocks[i] = old + sign * (change - SIDE_ALONE - STOCK_STEP);
    gain += tables->gains[max(old, stocks[i])][change];
  }
  return gain;
}

INLINE void set_stocks(const Board* board, uint colours, const int stocks[4]) {
#pragma unroll
  for (uint i = 0; i < 4; i++) board->stocks[colour_on(colours, i) * GROUP_SIZE] = stocks[i];
  // This is quicker than leaving out the blank sides.
  board->stocks[0] = BLANK_STOCK;
}
