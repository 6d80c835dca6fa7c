// Tallies the leaves by their move at each level, without visiting their paths.
//
// The leaves below a node are those that the lane finds between placing it and placing the next node of that
// level. So the lane keeps, for each level, the move there and how many leaves it had found by then.
//
// Defines: TALLY, TALLY_MOVES, and TALLY_LOCAL_LEVELS: most additions are for the last levels, so a group
// keeps the counters of that many levels in local memory.

// A move is recorded one step late, so that the lane never waits for a read that it has just begun.
typedef struct {
  uint leaves;  // in this launch, before the latest move
  uint level;   // of the latest move
  uint move;
  uint replaced;  // the word that the latest move replaces at its level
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

// The first move is a dummy, on the level after the last.
INLINE void start_tally(LaneTally* tally, const Launch* launch) {
  tally->leaves = tally->move = tally->replaced = 0;
  tally->level = launch->params.levels;
}

// Call it for each move that a lane places. It records the previous move, and credits the move that the
// previous one replaced with the leaves found below it.
INLINE void tally_move(LaneTally* tally, const Launch* launch, __local Group* group, uint level, uint move) {
#if TALLY
  __local uint* open_moves = group->open_moves + get_local_id(0);
  open_moves[tally->level * GROUP_SIZE] = tally->leaves << TALLY_MOVE_BITS | tally->move;
  const uint found = tally->leaves - (tally->replaced >> TALLY_MOVE_BITS);
  const uint credited = tally->replaced % (1 << TALLY_MOVE_BITS);
  const uint height = launch->params.levels - 1 - tally->level;
  tally->replaced = open_moves[level * GROUP_SIZE];
  if (height < TALLY_LOCAL_LEVELS) {
    atomic_add(&group->tally[height * TALLY_MOVES + credited], found);
  } else if (found != 0) {
    add_to_tally(launch->tally + 2 * (tally->level * TALLY_MOVES + credited), found);
  }
  tally->leaves += height == 0;
  tally->level = level;
  tally->move = move;
#endif
}

INLINE void tally_task(LaneTally* tally, const Launch* launch, __local Group* group,
                       __global const ushort* task) {
  for (uint level = 0; TALLY && level < task[TASK_DEPTH]; level++)
    tally_move(tally, launch, group, level, task[TASK_PATH + level]);
}

// Replaces every open move with a dummy. A leaf that is parked counts for the lane that takes it up.
INLINE void end_tally(LaneTally* tally, const Launch* launch, __local Group* group, bool parks_leaf) {
  for (uint level = 0; TALLY && level <= launch->params.levels; level++) {
    tally_move(tally, launch, group, level, 0);
    tally->leaves -= parks_leaf && level == 0;
  }
}
