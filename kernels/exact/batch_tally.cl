// How a batch kernel tallies. Each board counts the leaves below it. When a level's boards are done, each
// credits its move, and passes its count to its parent. Every core has a tally of its own.
//
// Defines: TALLY, TALLY_MOVES.

// `below` has a counter for each board of the arena.
INLINE void start_tally(const Lane* lane, const Launch* launch, __global ulong* below, uint* steps) {
  __global ulong* own = below + lane->levels[lane->depth].first_state;
  const size_t boards = lane->marks[lane->depth].end;
  const ulong is_leaf = lane->depth == launch->params.levels;
  for (size_t i = 0; i < boards; i++) own[i] = is_leaf;
  *steps += boards;
}

INLINE void pass_tally_up(const Lane* lane, const Launch* launch, __global ulong* below, uint* steps) {
  __global ulong* tally =
      (__global ulong*)launch->tally + get_global_id(0) * launch->params.levels * TALLY_MOVES;
  const uint depth = lane->depth;
  __global const ulong* own = below + lane->levels[depth].first_state;
  const size_t boards = lane->marks[depth].end;
  if (depth == lane->task[TASK_DEPTH]) {
    for (uint level = 0; boards > 0 && level < depth; level++)
      tally[level * TALLY_MOVES + lane->task[TASK_PATH + level]] += own[0];
    *steps += depth;
    return;
  }
  __global ulong* parents = below + lane->levels[depth - 1].first_state;
  __global ulong* by_move = tally + (depth - 1) * TALLY_MOVES;
  for (size_t i = 0; i < boards; i++) {
    const uint link = back_link(lane, depth, i);
    const ulong leaves = own[i];
    by_move[(ushort)link] += leaves;
    parents[link >> 16] += leaves;
  }
  *steps += boards;
}
