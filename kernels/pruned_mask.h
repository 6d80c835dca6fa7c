// The tables of the mask kernel for pruned trees. lib/exact/mask/pruned_tables.cpp builds them, and compiles
// this file too.
//
// A row is the moves that suit one kind of square and one colour from its source. They have different bit
// positions, so a set of them is a mask. Colours have the numbers of their palettes. Row 0 is empty, and the
// rows whose moves are filtered by their onward colour come last.
//
// A lane has a slot for each level with a target, and one more that the others share. It holds the colour for
// the target << COLOUR_SHIFT | the set of onward colours that the target may show.
//
// levels[i]           a byte each, from the lowest: the slot that it writes; the slot that level i + 1 reads;
//                     its target's first row, or 0; the first row of level i + 1.
// selectors[r]        x, y, z: bit by bit, the word of free pieces that each position lies in.
// back_planes[r]      x, y, z, w: bit by bit, the colour that each move shows on its back side.
// near_masks[k]       the moves that meet a near colour. k = r * NEAR_COLOURS + colour.
// onward_masks[k]     the moves whose onward colour is in a set. There is a block for each filtered row, and
//                     one of all ones before them. A block has an item for each value of the set's LOW_BITS,
//                     then one for each value of its other bits, if it has any.
// entries[j]          next colour << NEXT_SHIFT | bits to toggle << TOGGLE_SHIFT | target's colour <<
//                     COLOUR_SHIFT | a bit for their word << FLAG_SHIFT | how far to rotate the shifted bits.
//                     j = 32 * r + position.
// entry_moves[j]      its move.
// replay_entries[k]   the entry of move m at level i. k = i * MOVES + m.
// positions[m]        a move's bit position.
#ifndef EDGEMATCH_KERNELS_PRUNED_MASK_H
#define EDGEMATCH_KERNELS_PRUNED_MASK_H

enum { FLAG_SHIFT = 5, COLOUR_SHIFT = 12, TOGGLE_SHIFT = 16, NEXT_SHIFT = 28, TOGGLE_BITS = 12 };

#endif
