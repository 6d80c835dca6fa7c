// The outer loop of a kernel with one subtree for each lane. A lane takes a task, searches it a stretch of
// steps at a time, and takes another. When the launch ends, it parks its position as a new task.
//
// The including kernel supplies `Lane`, with the fields `depth` and `tally`, and:
//   load_task     puts the lane at a task's position
//   advance       takes at least one step, unless the task is exhausted; stops on a leaf if COLLECT
//   is_parkable   whether the lane has just placed a move, so that a task can describe it
//   store_path    writes the moves from the task's floor on
//   sample_move   adds the last move that the lane tried to the sample of merits
//
// The inner loop of `advance` has no rare branches in it. A lane that needs anything else waits for the end
// of the stretch, where the lanes of a warp meet again.
//
// Defines: COLLECT, LANES_DRIFT, STRETCHES_PER_IDLE_CHECK, and IDLE_LIMIT: a group ends its launch once that
// many lanes are idle.

// If a loop has an atomic in it, Nvidia's cards let the lanes that leave it early run on by themselves. The
// warp then stays in parts, which take turns. So there its lanes are told to wait for each other.
INLINE Stretch advance_together(Lane* lane, const Launch* launch, uint steps) {
#if LANES_DRIFT && (BY_DEPTH || TALLY)
  uint together;
  __asm__ volatile("activemask.b32 %0;" : "=r"(together));
  const Stretch stretch = advance(lane, launch, steps);
  __asm__ volatile("bar.warp.sync %0;" : : "r"(together));
  return stretch;
#else
  return advance(lane, launch, steps);
#endif
}

INLINE void store_task(Lane* lane, const Launch* launch, __global const ushort* task, __global ushort* to) {
  copy_task(launch, to, task, task[TASK_FLOOR], lane->depth);
  store_path(lane, launch, task, to + TASK_PATH);
}

// Returns false if there is no room for the leaf.
INLINE bool hand_over_leaf(Lane* lane, const Launch* launch, __global const ushort* task) {
#if COLLECT
  __global ushort* leaf = claim_leaf(launch);
  if (leaf == 0) return false;
  store_task(lane, launch, task, leaf);
#endif
  return true;
}

INLINE void run_lane(Lane* lane, const Launch* launch, __local Group* group) {
  // The task is remembered by its ticket, because Intel's compiler crashes on a pointer that is carried round
  // this loop.
  uint ticket = 0;
  bool has_task = false;
  uint subtree = 0;
  uint nodes = 0;  // for `subtree`, not yet added to its counts
  uint leaves = 0;
  uint all_nodes = 0;
  uint busy = 0;
  uint elapsed = 0;
  uint stretches = 0;
  bool parkable = true;
  bool ending = false;
  start_tally(&lane->tally, launch);

  while (!ending || (has_task && !parkable)) {
    if (!has_task) {
      ticket = take_ticket(launch);
      has_task = ticket < launch->params.tasks;
      if (!has_task) break;
      __global const ushort* task = task_for(launch, ticket);
      if (task[TASK_SUBTREE] != subtree) {
        add_counts(launch, subtree, nodes, leaves);
        subtree = task[TASK_SUBTREE];
        nodes = leaves = 0;
      }
      load_task(lane, launch, task);
      tally_task(&lane->tally, launch, group, task);
    }
    if (lane->depth == launch->params.levels) {
      if (!hand_over_leaf(lane, launch, task_for(launch, ticket))) break;
      leaves++;
    }

    const uint allowed = ending ? 1 : min(launch->params.stretch, launch->params.steps - elapsed);
    const Stretch stretch = advance_together(lane, launch, allowed);
    elapsed += allowed;
    busy += stretch.steps;
    nodes += stretch.nodes;
    all_nodes += stretch.nodes;
    leaves += stretch.leaves;
    parkable = is_parkable(lane, launch, allowed, stretch);
    has_task = !stretch.exhausted;

    if (CUTS && (stretches + get_local_id(0) / 64) % STRETCHES_PER_SAMPLE == 0 && stretch.steps != 0)
      sample_move(lane, launch);
    ending |= elapsed >= launch->params.steps;
    if (++stretches % STRETCHES_PER_IDLE_CHECK == 0) ending |= atomic_or(&group->idle, 0) >= IDLE_LIMIT;
  }

  if (!ending) atomic_inc(&group->idle);
  end_tally(&lane->tally, launch, group, has_task && lane->depth == launch->params.levels);
  if (has_task) store_task(lane, launch, task_for(launch, ticket), claim_output(launch, 1));
  add_counts(launch, subtree, nodes, leaves);
  add_wide_local(group->busy, busy);
  add_wide_local(group->nodes, all_nodes);
  atomic_max(&group->longest, elapsed);
}
