// The scratch memory and the counters that the batch kernels share. The host compiles this file too.
#ifndef EDGEMATCH_KERNELS_BATCH_ARENA_H
#define EDGEMATCH_KERNELS_BATCH_ARENA_H

// The most boards that a core gives to idle ones in one launch.
enum { MOST_DONATED = 64 };

// How many steps of a launch are charged for a batch's fixed work, and for loading each move of a task.
enum { BATCH_STEPS = 16, LOAD_STEPS_PER_LEVEL = 8 };

// Byte offsets into a lane's scratch memory, and its size.
typedef struct {
  uint states;
  uint back_links;
  uint pending;
  uint marks;
  uint task;
  uint leaves_below;
  uint free_sides;
  uint size;
} BatchArena;

// The boards of a level from `next` up to `end` are still to be expanded.
typedef struct {
  uint next;
  uint end;
} Mark;

#endif
