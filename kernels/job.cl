// What every search kernel shares: tasks, the orders and report of a launch, and exact counters.
// lib/search/control.hpp mirrors these layouts.
//
// Level i of the tree fills the i-th square of the fill order.
#include "basics.cl"
#include "loop_check.cl"

// A task is an array of ushort. Its `depth` moves are already placed and counted. It stands for everything
// below them, and for the later siblings of each move from level `floor` on. `tag` says whose counts these
// are.
enum { TASK_TAG, TASK_FLOOR, TASK_DEPTH, TASK_PATH };

typedef struct {
  uint serial;  // echoed in the report, so that a stale one shows
  uint levels;
  uint colours;
  uint task_size;  // in ushorts; a multiple of 8
  uint tasks;
  uint steps;    // for each lane
  uint stretch;  // steps between looks at the queue
  uint spare;    // how many tasks splitting may add
  uint leaf_room;
  uint restart;  // forget work held from earlier launches
  uint check_rounds;
} Orders;

typedef struct {
  uint serial;
  uint taken;
  uint written;
  uint growth;
  uint leaves;
  uint idle;
  uint holding;  // lanes that keep unfinished work in their scratch memory
  uint loop_check;
  uint longest;  // the most steps that a lane was running for
  uint busy[2];  // steps spent searching
  uint nodes[2];
} Report;

typedef struct {
  Orders orders;
  Report report;
} Control;

typedef struct {
  Orders orders;
  __global Report* report;
  __global const ushort* input;
  __global ushort* output;
  __global ushort* leaves;
  __global uint* tallies;   // for each tag, two wide counters: nodes and leaves
  __global uint* by_depth;  // a wide counter for each level
} Job;

#define JOB_ARGUMENTS                                                                                        \
  __global Control *control, __global const ushort *input, __global ushort *output, __global ushort *leaves, \
      __global uint *tallies, __global uint *by_depth
#define JOB_FROM_ARGUMENTS \
  { control->orders, &control->report, input, output, leaves, tallies, by_depth }

// Only 32-bit atomics are everywhere, so a wide counter is two words, and whoever wraps the low one carries.
#define DEFINE_ADD_WIDE(name, space)                                  \
  INLINE void name(volatile space uint* counter, ulong amount) {      \
    if (amount == 0) return;                                          \
    const uint low = (uint)amount;                                    \
    const uint before = atomic_add(counter, low);                     \
    const uint high = (uint)(amount >> 32) + (before + low < before); \
    if (high != 0) atomic_add(counter + 1, high);                     \
  }
DEFINE_ADD_WIDE(add_wide, __global)
DEFINE_ADD_WIDE(add_wide_local, __local)

INLINE void add_tally(const Job* job, uint tag, ulong nodes, ulong leaves) {
  add_wide(job->tallies + 4 * tag, nodes);
  add_wide(job->tallies + 4 * tag + 2, leaves);
}

// Every work-item of a launch must call this once, after all its other loops.
INLINE void end_lane(const Job* job) {
  atomic_add(&job->report->loop_check, loop_check_value(job->orders.check_rounds));
}

// A ticket is good for a task if it is below `orders.tasks`.
INLINE uint take_ticket(const Job* job) { return atomic_inc(&job->report->taken); }

// Tasks go from the end, so those that remain need no moving.
INLINE __global const ushort* task_for(const Job* job, uint ticket) {
  return job->input + (size_t)(job->orders.tasks - 1 - ticket) * job->orders.task_size;
}

// The first of `count` adjacent tasks in the output.
INLINE __global ushort* claim_output(const Job* job, uint count) {
  return job->output + (size_t)atomic_add(&job->report->written, count) * job->orders.task_size;
}

// Null if the buffer is full: the lane then pauses, and offers the leaf again in the next launch.
INLINE __global ushort* claim_leaf(const Job* job) {
  const uint slot = atomic_inc(&job->report->leaves);
  return slot < job->orders.leaf_room ? job->leaves + (size_t)slot * job->orders.task_size : 0;
}

INLINE void copy_task(const Job* job, __global ushort* to, __global const ushort* from, uint floor,
                      uint depth) {
  for (uint i = 0; i < job->orders.task_size / 8; i++)
    ((__global uint4*)to)[i] = ((__global const uint4*)from)[i];
  to[TASK_FLOOR] = floor;
  to[TASK_DEPTH] = depth;
}
