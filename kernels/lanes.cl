// The life of a persistent lane: take a task, search it a stretch at a time, and park what is left.
//
// The including kernel supplies `Lane`, with a `depth` field, and:
//   load_task     puts the lane at a task's position
//   advance       takes at least one step, unless the task is exhausted; stops on a leaf if COLLECT
//   is_parkable   whether the lane has just placed a move, so that a task can describe it
//   store_path    writes the moves from the task's floor on
//
// The inner loop of `advance` has no rare branches in it. A lane that needs anything else waits for the end
// of the stretch, where the lanes of a warp meet again.

// A group ends its launch early once this share of its lanes has nothing to do.
#define IDLE_LIMIT ((GROUP_SIZE + 15) / 16)
#define STRETCHES_PER_IDLE_CHECK 4

INLINE void store_task(Lane* lane, const Job* job, __global const ushort* task, __global ushort* to) {
  copy_task(job, to, task, task[TASK_FLOOR], lane->depth);
  store_path(lane, task, to + TASK_PATH);
}

// False if there is no room for it.
INLINE bool hand_over_leaf(Lane* lane, const Job* job, __global const ushort* task) {
#if COLLECT
  __global ushort* leaf = claim_leaf(job);
  if (leaf == 0) return false;
  store_task(lane, job, task, leaf);
#endif
  return true;
}

INLINE void run_lane(Lane* lane, const Job* job, __local Group* group) {
  // Not a pointer to the task: Intel's compiler crashes on one that is carried round this loop.
  uint ticket = 0;
  bool has_task = false;
  uint tag = 0;
  uint nodes = 0;  // for `tag`, not yet in its tally
  uint leaves = 0;
  uint all_nodes = 0;
  uint busy = 0;
  uint elapsed = 0;
  uint stretches = 0;
  bool parkable = true;
  bool ending = false;

  while (!ending || (has_task && !parkable)) {
    if (!has_task) {
      ticket = take_ticket(job);
      has_task = ticket < job->orders.tasks;
      if (!has_task) break;
      __global const ushort* task = task_for(job, ticket);
      if (task[TASK_TAG] != tag) {
        add_tally(job, tag, nodes, leaves);
        tag = task[TASK_TAG];
        nodes = leaves = 0;
      }
      load_task(lane, task);
    }
    if (lane->depth == job->orders.levels) {
      if (!hand_over_leaf(lane, job, task_for(job, ticket))) break;
      leaves++;
    }

    const uint allowed = ending ? 1 : min(job->orders.stretch, job->orders.steps - elapsed);
    const Stride stride = advance(lane, job, allowed);
    elapsed += allowed;
    busy += stride.steps;
    nodes += stride.nodes;
    all_nodes += stride.nodes;
    leaves += stride.leaves;
    parkable = is_parkable(lane, job, allowed, stride);
    has_task = !stride.exhausted;

    ending |= elapsed >= job->orders.steps;
    if (++stretches % STRETCHES_PER_IDLE_CHECK == 0) ending |= atomic_or(&group->idle, 0) >= IDLE_LIMIT;
  }

  if (!ending) atomic_inc(&group->idle);
  if (has_task) store_task(lane, job, task_for(job, ticket), claim_output(job, 1));
  add_tally(job, tag, nodes, leaves);
  add_wide_local(group->busy, busy);
  add_wide_local(group->nodes, all_nodes);
  atomic_max(&group->longest, elapsed);
}
