// Tallies the leaves by their move at each level, without visiting their paths.
//
// The leaves below a node are those that the lane finds between placing it and placing the next node of that
// level. So the lane keeps, for each level, the move there and how many leaves it had found by then.
//
// Defines: TALLY, TALLY_MOVES, and TALLY_LOCAL_LEVELS: most additions are for the last levels, so a group
// adds up so many of those in local memory.

#if TALLY
// Credits the level's last move, and starts on the next one.
INLINE void open_tally(const Launch* launch, __local Group* group, uint leaves, uint level, uint move) {
  const uint index = level * GROUP_SIZE + get_local_id(0);
  const uint before = group->open_moves[index];
  group->open_moves[index] = leaves << TALLY_MOVE_BITS | move;
  const uint found = leaves - (before >> TALLY_MOVE_BITS);
  const uint credited = before % (1 << TALLY_MOVE_BITS);
  const uint height = launch->params.levels - 1 - level;
  if (found == 0) return;
  if (height < TALLY_LOCAL_LEVELS) {
    atomic_add(&group->tally[height * TALLY_MOVES + credited], found);
  } else {
    add_wide(launch->tally + 2 * (level * TALLY_MOVES + credited), found);
  }
}
#endif

// Call it for each move that a lane places. `leaves` counts the lane's leaves in this launch.
INLINE void tally_move(const Launch* launch, __local Group* group, uint* leaves, uint level, uint move) {
#if TALLY
  open_tally(launch, group, *leaves, level, move);
  *leaves += level + 1 == launch->params.levels;
#endif
}

INLINE void tally_task(const Launch* launch, __local Group* group, uint* leaves,
                       __global const ushort* task) {
  for (uint level = 0; TALLY && level < task[TASK_DEPTH]; level++)
    tally_move(launch, group, leaves, level, task[TASK_PATH + level]);
}

// Credits the moves that are still open.
INLINE void close_tally(const Launch* launch, __local Group* group, uint leaves) {
#if TALLY
  for (uint level = 0; level < launch->params.levels; level++) open_tally(launch, group, leaves, level, 0);
#endif
}
