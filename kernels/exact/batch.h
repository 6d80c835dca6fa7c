// The tables of the batch kernel. lib/exact/batch/batch_kernel.cpp compiles this file too.
#ifndef EDGEMATCH_KERNELS_BATCH_H
#define EDGEMATCH_KERNELS_BATCH_H

typedef struct {
  uint first_state;   // where this level's boards lie in the lane's arena
  uint batch;         // the most parents whose children are sure to fit the next level
  int change_offset;  // added to an entry's index, it gives that move's index in `changes`
  uint first_layer;
  uint layers;
  uint links;  // sides that meet earlier squares
  uint exits;  // sides that later squares will meet
  uint key_stride[2];
  uint link_byte[4];  // where in a board the colour is kept
  uint link_side[4];
  uint exit_byte[4];
  uint exit_side[4];
} BatchLevel;

typedef struct {
  ulong pieces;
  ulong first_entry;
} BatchBucket;

// A parent with the candidates that it has not yet tried.
typedef struct {
  ulong untried;
  uint bucket;
  uint parent;
} Pending;

#endif
