// The tables of the batch kernel for pruned trees. lib/exact/batch/pruned_kernel.cpp builds them, and
// compiles this file too.
//
// A board begins with its free sides: FREE_WORDS words, with a bit for each side of a free piece. Word c has
// the sides of inner colour c. Those of a frame colour lie together in a later word. A move is known by the
// bit of its key side: the one that meets the square before it in the line, or else the one that meets its
// source.
//
// rows[r]     FREE_WORDS masks: the moves of one kind of square that meet one colour from its source,
//             and whose onward colour is not ruled out. r = the kind's first row + a slot. Row 0 has
//             every bit.
// moves[j]    j = the level's first move + 32 * word + bit.
// toggles[j]  FREE_WORDS words: the sides that move j flips.
// replays[k]  32 * word + bit, for the move with number m at level i. k = i * MOVES + m.
#ifndef EDGEMATCH_KERNELS_PRUNED_BATCH_H
#define EDGEMATCH_KERNELS_PRUNED_BATCH_H

// A board's head follows its free sides. After the head comes a slot, a ushort, for each place along a line.
// A slot is the source's colour << its level's shift | the onward colours that are ruled out.
typedef struct {
  ushort move;
  ushort key;        // the colour for the next square's key side, and later its word
  ushort ruled_out;  // the words in which the look-ahead found no move
  ushort parent;
} BoardHead;

typedef struct {
  ushort move;
  ushort key;
  uint slot;  // the slot for the move's target, with no colour ruled out
} BoardMove;

typedef struct {
  uint first_state;  // where this level's boards lie in the lane's arena
  uint batch;        // the most parents whose children are sure to fit the next level
  uint first_move;
  uint place;
  uint rows;       // the level's first row
  uint slot_mask;  // 0 if no square of the line before looks ahead to this level
  uint shift;
  uint target_rows;
  uint filter;  // with FILTERS, these two rows have the moves that the rules allow here and on the target
  uint target_filter;
  uint passed_on;  // which bits of `ruled_out` go into the target's slot
  uint keyed_by_source;
  uint has_inner_key;
  uint key_words[16];  // for each colour of the key side, where its sides lie
  uint key_masks[16];
} PrunedBatchLevel;

// A parent with the candidates that it has not yet tried.
typedef struct {
  uint untried;
  uint parent;
} PendingParent;

#endif
