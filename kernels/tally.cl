// Tallies the leaves by their move at each level, without visiting their paths.
//
// The leaves below a node are those that the lane finds between placing it and placing the next node of that
// level. So the lane keeps, for each level, the move there and how many leaves it had found by then.
//
// Defines: TALLY, TALLY_MOVES, and TALLY_LOCAL_LEVELS: most additions are for the last levels, so a group
// adds up so many of those in local memory.

typedef struct {
  uint leaves;  // in this launch
  // The latest move is dealt with one step late, so that the lane need not wait while it is looked up.
  uint level;
  uint move;
} LaneTally;

#if TALLY && defined(cl_khr_int64_base_atomics)
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
// With no carry to wait for, the lane goes straight on.
INLINE void add_to_tally(__global uint* counter, uint leaves) {
  atom_add((volatile __global ulong*)counter, (ulong)leaves);
}
#else
INLINE void add_to_tally(__global uint* counter, uint leaves) { add_wide(counter, leaves); }
#endif

// Credits the level's open move with its leaves, and opens another.
INLINE void replace_open_move(const Launch* launch, __local Group* group, uint leaves, uint level,
                              uint move) {
#if TALLY
  const uint index = level * GROUP_SIZE + get_local_id(0);
  const uint before = group->open_moves[index];
  group->open_moves[index] = leaves << TALLY_MOVE_BITS | move;
  const uint found = leaves - (before >> TALLY_MOVE_BITS);
  const uint credited = before % (1 << TALLY_MOVE_BITS);
  const uint height = launch->params.levels - 1 - level;
  if (found != 0 && height < TALLY_LOCAL_LEVELS)
    atomic_add(&group->tally[height * TALLY_MOVES + credited], found);
  if (found != 0 && height >= TALLY_LOCAL_LEVELS)
    add_to_tally(launch->tally + 2 * (level * TALLY_MOVES + credited), found);
#endif
}

// The first move is a dummy, on the level after the last.
INLINE void start_tally(LaneTally* tally, const Launch* launch) {
  tally->leaves = tally->move = 0;
  tally->level = launch->params.levels;
}

// Call it for each move that a lane places.
INLINE void tally_move(LaneTally* tally, const Launch* launch, __local Group* group, uint level, uint move) {
  if (!TALLY) return;
  replace_open_move(launch, group, tally->leaves, tally->level, tally->move);
  tally->leaves += tally->level + 1 == launch->params.levels;
  tally->level = level;
  tally->move = move;
}

INLINE void tally_task(LaneTally* tally, const Launch* launch, __local Group* group,
                       __global const ushort* task) {
  for (uint level = 0; TALLY && level < task[TASK_DEPTH]; level++)
    tally_move(tally, launch, group, level, task[TASK_PATH + level]);
}

// A leaf that is parked counts for the lane that takes it up.
INLINE void end_tally(LaneTally* tally, const Launch* launch, __local Group* group, bool parks_leaf) {
  tally_move(tally, launch, group, 0, 0);
  for (uint level = 0; TALLY && level < launch->params.levels; level++)
    replace_open_move(launch, group, tally->leaves - parks_leaf, level, 0);
}
