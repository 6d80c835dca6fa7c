// What every exact kernel shares: taking and writing tasks, handing over leaves, and counters that cannot
// wrap.
#include "basics.cl"
#include "launch.h"
#include "loop_check.cl"

// A kernel's common arguments, gathered so that functions can pass them on.
typedef struct {
  LaunchParams params;
  __global LaunchReport* report;
  __global const ushort* input;
  __global ushort* output;
  __global ushort* leaves;
  __global uint* subtree_counts;  // for each subtree, two wide counters: nodes and leaves
  __global uint* by_depth;        // a wide counter for each level
  __global uint* tally;           // a wide counter for each level and move: the leaves that have it
  __global const uint4* cuts;     // these two are as in cuts.h
  __global uint* histograms;
} Launch;

#define LAUNCH_ARGUMENTS                                                                                     \
  __global Control *control, __global const ushort *input, __global ushort *output, __global ushort *leaves, \
      __global uint *subtree_counts, __global uint *by_depth, __global uint *tally,                          \
      __global const uint4 *cuts, __global uint *histograms
#define LAUNCH_FROM_ARGUMENTS                                                                        \
  {                                                                                                  \
    control->params, &control->report, input, output, leaves, subtree_counts, by_depth, tally, cuts, \
        histograms                                                                                   \
  }

#include "cuts.cl"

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

INLINE void add_counts(const Launch* launch, uint subtree, ulong nodes, ulong leaves) {
  add_wide(launch->subtree_counts + 4 * subtree, nodes);
  add_wide(launch->subtree_counts + 4 * subtree + 2, leaves);
}

// Every work-item of a launch must call this once, after all its other loops.
INLINE void end_lane(const Launch* launch) {
  atomic_add(&launch->report->loop_check, loop_check_value(launch->params.check_rounds));
}

// A ticket is the number of a task. A ticket of `params.tasks` or more means that no task was left.
INLINE uint take_ticket(const Launch* launch) { return atomic_inc(&launch->report->taken); }

// Tasks are taken from the end of the pool, so that those that remain need not be moved.
INLINE __global const ushort* task_for(const Launch* launch, uint ticket) {
  return launch->input + (size_t)(launch->params.tasks - 1 - ticket) * launch->params.task_size;
}

// The first of `count` adjacent tasks in the output.
INLINE __global ushort* claim_output(const Launch* launch, uint count) {
  return launch->output + (size_t)atomic_add(&launch->report->written, count) * launch->params.task_size;
}

// Whether leaves are handed over. The batch kernels ask only once a batch, so it need not be a define.
// Counting and listing then share one compiled kernel.
INLINE bool collects(const Launch* launch) { return launch->params.leaf_room != 0; }

// Null if the buffer is full: the lane then pauses, and offers the leaf again in the next launch.
INLINE __global ushort* claim_leaf(const Launch* launch) {
  const uint slot = atomic_inc(&launch->report->leaves);
  return slot < launch->params.leaf_room ? launch->leaves + (size_t)slot * launch->params.task_size : 0;
}

INLINE void copy_task(const Launch* launch, __global ushort* to, __global const ushort* from, uint floor,
                      uint depth) {
  for (uint i = 0; i < launch->params.task_size / 8; i++)
    ((__global uint4*)to)[i] = ((__global const uint4*)from)[i];
  to[TASK_FLOOR] = floor;
  to[TASK_DEPTH] = depth;
}
