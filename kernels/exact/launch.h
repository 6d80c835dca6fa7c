// What the host and an exact kernel tell each other at a launch. Both compile this file.
//
// Level i of the tree fills the i-th square of the fill order.
#ifndef EDGEMATCH_KERNELS_LAUNCH_H
#define EDGEMATCH_KERNELS_LAUNCH_H

#include "residency.h"

// A task is an array of ushort with these fields. The `depth` moves of its path are already placed and
// counted. It stands for everything below them, and for the later siblings of each move from level `floor`
// on. What is found there counts towards the subtree that it names.
enum { TASK_SUBTREE, TASK_FLOOR, TASK_DEPTH, TASK_PATH };

// A lane that tallies keeps a move and its count of leaves in one word. So that the count cannot wrap, a
// launch has a limit on its steps, each of which may load one leaf and place another.
enum { TALLY_MOVE_BITS = 12, MOST_TALLY_STEPS = 1 << (32 - TALLY_MOVE_BITS - 2) };

typedef struct {
  uint serial;  // echoed in the report, so that the host notices a stale one
  uint levels;
  uint colours;
  uint task_size;  // in ushorts; a multiple of 8
  uint tasks;
  uint steps;             // the most that each lane may take
  uint stretch;           // steps between looks at the pool of tasks
  uint spare;             // how many tasks splitting may add
  uint leaf_room;         // how many leaves fit their buffer; 0 if leaves are only counted
  uint restart;           // nonzero if lanes must drop the work that they hold from earlier launches
  uint check_rounds;      // for loop_check.cl
  uint residency_rounds;  // for residency.cl
} LaunchParams;

typedef struct {
  uint serial;
  uint taken;    // tasks asked for, which may be more than there were
  uint written;  // tasks put in the output
  uint growth;   // how much of `spare` splitting has used
  uint leaves;   // leaves offered, which may be more than had room
  uint idle;     // lanes of the batch kernel that found no task
  uint holding;  // lanes that keep unfinished work in their scratch memory
  uint loop_check;
  uint longest;  // the most steps that a lane was running for
  uint busy[2];  // steps spent searching, the low word first
  uint nodes[2];
  Residency residency;
} LaunchReport;

typedef struct {
  LaunchParams params;
  LaunchReport report;
} Control;

#endif
