// What the batch kernels share. One work-item a core expands hundreds of boards a level at a time, and goes
// depth first from batch to batch.
//
// A step is about one pass of an inner loop, whatever the lane is doing. So a launch's steps bound both its
// time and its loops.
//
// The including kernel supplies `Lane`, with the fields `levels`, `marks`, `free_sides`, `task` and `depth`,
// and:
//   load_board    makes the only board of a task's level
//   expand_batch  takes the next boards of the lane's level, makes their children, and returns how many
//   back_link     a board's parent << 16 | its move
//
// Defines: BATCHES_PER_IDLE_CHECK.
#include "batch_tally.cl"

// These kernels never park a position, so their tasks are plain subtrees, with no siblings left to try.
INLINE void load_task(Lane* lane, const Launch* launch, __global const ushort* task) {
  const uint depth = task[TASK_DEPTH];
  copy_task(launch, lane->task, task, depth, depth);
  load_board(lane, task + TASK_PATH, depth);
  if (CUTS) lane->free_sides[lane->levels[depth].first_state] = sides_after(launch, task + TASK_PATH, depth);
  const Mark only = {0, 1};
  lane->marks[depth] = only;
  lane->depth = depth;
}

INLINE void store_board(const Lane* lane, const Launch* launch, uint depth, uint index, __global ushort* to) {
  copy_task(launch, to, lane->task, depth, depth);
  for (; depth > lane->task[TASK_DEPTH]; depth--) {
    const uint link = back_link(lane, depth, index);
    to[TASK_PATH + depth - 1] = (ushort)link;
    index = link >> 16;
  }
}

// Returns how many leaves were handed over: fewer than all if the buffer is full, or the launch's steps are
// used up.
INLINE uint hand_over_leaves(Lane* lane, const Launch* launch, uint* steps) {
  __global Mark* mark = lane->marks + lane->depth;
  const uint first = mark->next;
  if (!collects(launch)) mark->next = mark->end;
  for (; mark->next < mark->end && (mark->next == first || *steps < launch->params.steps); mark->next++) {
    __global ushort* leaf = claim_leaf(launch);
    if (leaf == 0) break;
    store_board(lane, launch, lane->depth, mark->next, leaf);
    *steps += 2 * lane->depth;
  }
  *steps += BATCH_STEPS;
  return mark->next - first;
}

// Gives idle cores half of the shallowest boards. Leaves are never given away, since a count does not record
// their parents.
INLINE void donate(Lane* lane, const Launch* launch) {
  for (uint depth = lane->task[TASK_DEPTH]; depth <= lane->depth && depth < launch->params.levels; depth++) {
    __global Mark* mark = lane->marks + depth;
    const uint count = min((mark->end - mark->next + 1) / 2, (uint)MOST_DONATED);
    for (uint i = 0; i < count; i++) store_board(lane, launch, depth, --mark->end, claim_output(launch, 1));
    if (count > 0) return;
  }
}

// Runs one launch on one core. `scratch` is that core's part of the scratch memory.
INLINE void run_lane(Lane* lane, const Launch* launch, __global uchar* scratch,
                     __global const BatchArena* arena) {
  __global uint* held_depth = (__global uint*)scratch;  // 0 if the lane holds no work
  lane->marks = (__global Mark*)(scratch + arena->marks);
  lane->free_sides = (__global uint4*)(scratch + arena->free_sides);
  lane->task = (__global ushort*)(scratch + arena->task);
  __global ulong* leaves_below = (__global ulong*)(scratch + arena->leaves_below);
  lane->depth = launch->params.restart ? 0 : *held_depth;
  uint steps = 0;
  uint batches = 0;
  ulong all_nodes = 0;
  ulong nodes = 0;  // of the current task, not yet added to its subtree's counts
  ulong leaf_count = 0;

  while (steps < launch->params.steps) {
    if (lane->depth == 0) {
      const uint ticket = take_ticket(launch);
      if (ticket >= launch->params.tasks) {
        atomic_inc(&launch->report->idle);
        break;
      }
      load_task(lane, launch, task_for(launch, ticket));
      steps += LOAD_STEPS_PER_LEVEL * lane->depth;
      if (TALLY) start_tally(lane, launch, leaves_below, &steps);
    }
    __global const Mark* mark = lane->marks + lane->depth;
    if (mark->next == mark->end) {
      steps += BATCH_STEPS;
      if (TALLY) pass_tally_up(lane, launch, leaves_below, &steps);
      if (lane->depth-- > lane->task[TASK_DEPTH]) continue;
      add_counts(launch, lane->task[TASK_SUBTREE], nodes, leaf_count);
      nodes = leaf_count = lane->depth = 0;
    } else if (lane->depth == launch->params.levels) {
      leaf_count += hand_over_leaves(lane, launch, &steps);
      if (mark->next < mark->end) break;
    } else {
      const uint children = expand_batch(lane, launch, &steps);
#if BY_DEPTH
      add_wide(launch->by_depth + 2 * lane->depth, children);
#endif
      const Mark fresh = {0, children};
      lane->marks[++lane->depth] = fresh;
      if (TALLY) start_tally(lane, launch, leaves_below, &steps);
      nodes += children;
      all_nodes += children;
      if (++batches % BATCHES_PER_IDLE_CHECK == 0 && atomic_or(&launch->report->idle, 0) != 0) break;
    }
  }

  if (lane->depth != 0) {
    add_counts(launch, lane->task[TASK_SUBTREE], nodes, leaf_count);
    if (atomic_or(&launch->report->taken, 0) >= launch->params.tasks) donate(lane, launch);
    atomic_inc(&launch->report->holding);
  }
  *held_depth = lane->depth;
  add_wide(launch->report->busy, steps);
  add_wide(launch->report->nodes, all_nodes);
  atomic_max(&launch->report->longest, steps);
  if (get_global_id(0) == 0) launch->report->serial = launch->params.serial;
  end_lane(launch);
}
