// The tables of the mask kernel for pruned trees. lib/exact/mask/pruned_tables.cpp builds them, and compiles
// this file too.
//
// A row is the moves that suit one kind of square and one colour from its source. They have different bit
// positions, so a set of them is a mask. Colours have the numbers of their palettes. Row 0 is empty, and the
// rows whose moves are filtered by their onward colour come last.
//
// A lane has a slot for each level: its row << SET_BITS | the onward colours that it may show. A level's
// source writes it. A choice's place is the colours reached << REACHED_SHIFT | its row << LEVEL_BITS | its
// level.
//
// levels[i]          its target's first row << TARGET_SHIFT | its target << LEVEL_BITS | i + 1. Without a
//                    target it is 1 << REACHED_SHIFT | i + 1, so that something is always reached.
// first_slots[i]     the slot of a level that has no source.
// selectors[r]       with third_selectors[r]: bit by bit, the word of free pieces that each position lies in.
//                    With ROTATED_WORD, the last is word 0 rotated left by one, and is not stored.
// back_planes[r]     bit by bit, the colour that each move shows on its back side.
// near_masks[k]      the moves that meet a near colour. k = r * NEAR_COLOURS + colour.
// onward_masks[k]    the moves whose onward colour is in a set. Item 0 is all ones. Then each filtered row
//                    has a block: an item for each value of the set's LOW_BITS, then one for each value of
//                    its other bits, if it has any, and one that is not used.
// filters[k]         the moves of a row that the rules of level i allow. k = i * LEVEL_ROWS + r % LEVEL_ROWS.
// entries[j]         colour for the next square << NEXT_SHIFT | colour for the target << TARGET_SHIFT |
//                    bits to toggle << FLAG_SHIFT + WORDS | a bit for their word << FLAG_SHIFT | that word's
//                    number << 5 | how far to rotate the shifted bits. j = 32 * r + position.
// entry_moves[j]     its move.
// replay_entries[k]  the entry of move m at level i. k = i * MOVES + m.
// keyed_sides[k]     with cuts, the sides of the piece whose entries have k as their lowest byte.
//                    With weights, a ushort for each level and entry follows.
// positions[m]       a move's bit position.
#ifndef EDGEMATCH_KERNELS_PRUNED_MASK_H
#define EDGEMATCH_KERNELS_PRUNED_MASK_H

enum {
  FLAG_SHIFT = 8,
  TARGET_SHIFT = 24,
  NEXT_SHIFT = 28,
  LEVEL_BITS = 7,
  REACHED_SHIFT = 16,
  LEVEL_ROWS = 16
};

#endif
