// The tables of the batch kernel for pruned trees. lib/exact/batch/pruned_kernel.cpp builds them, and compiles
// this file too.
//
// A board begins with the free sides: FREE_WORDS words, with a bit for each side of a free piece. Word c has
// the sides of inner colour c. Those of a frame colour lie together in some word. A move is known by the bit of
// its key side: the one that meets the square before it in the line, or else its source.
//
// rows[r]     FREE_WORDS masks: the moves of one kind of square that meet one colour from its source, and
//             whose onward colour is not in a set. r = the kind's first row + a slot. Row 0 has every bit.
// changes[j]  a board, to be XORed. j = the level's first change + 32 * word + bit.
// keeps[i]    a board, to be ANDed before that.
// replays[k]  the change of move m at level i. k = i * MOVES + m.
#ifndef EDGEMATCH_KERNELS_PRUNED_BATCH_H
#define EDGEMATCH_KERNELS_PRUNED_BATCH_H

// This follows the free sides. After it comes a ushort, a slot, for each place along a line. A slot is the
// source's colour << its shift | the onward colours that are ruled out.
typedef struct {
  uint untried;  // candidates, in word `word`. In a change: the sides with the colour that the next square meets.
  uint parent;   // its offset in bytes
  ushort move;
  ushort word;
} BoardHead;

typedef struct {
  uint first_state;  // where this level's boards lie in the lane's arena
  uint batch;        // as many parents as cannot overfill the next level
  uint first_change;
  uint place;
  uint target_rows;  // the first row of its target
  // The rest are of the next level.
  uint next_place;
  uint next_rows;
  uint next_shift;
  uint keyed_by_source;
  uint source_words[16];  // if so, the word for each colour
} PrunedBatchLevel;

#endif
