// The guided search: lanes take tasks and walk them depth first, with their boards in local memory.
//
// At the end of a launch each lane leaves its stack in global memory. The next launch resumes each stack,
// unless many lanes were idle: then the host turns all the stacks into tasks. A task is the moves left on a
// run of a stack's levels, so no kernel is needed to split them.
#include "guided_walk.cl"
#include "loop_check.cl"
#include "residency.cl"

#define STRETCHES_PER_WAIT_CHECK 32

INLINE void start_task(Lane* lane, const Board* board, Tables tables, __global const EmptyBoard* empty,
                       uint row, uint floor, uint end) {
  clear_board(board, empty);
  lane->level = lane->merit = lane->faults = lane->chosen_sides = lane->trunk_depth = 0;
  lane->wanted = wanted_colours(board, tables->slots[CLOSED][0]);
  lane->cursor = UNSTARTED;
  lane->outlook.sets = 0;
  lane->outlook.admitted = ~(Word)0;
  lane->floor = floor;
  lane->replay_row = row;
  lane->replay_end = end;
  lane->state = WALKING;
}

// The shallow parts of all stacks come first, since they hold the most work. Returns false if none is left.
INLINE bool take_task(Lane* lane, const Board* board, Tables tables, const Pass* pass,
                      __global const EmptyBoard* empty, __global const uint* parked) {
  __global const GuidedParams* params = &pass->control->params;
  for (;;) {
    const uint task = atomic_inc(&pass->control->report.taken);
    if (task >= params->stacks * params->parts) return false;
    if (params->from_root) {
      start_task(lane, board, tables, empty, 0, 0, 0);
      return true;
    }
    const uint row = parked[params->task_rows + task % params->stacks];
    const uint part = task / params->stacks;
    const uint2 levels = pass->frames[row * ROW_FRAMES].xy;
    const uint floor = levels.x + (levels.y - levels.x) * part / params->parts;
    const uint end = levels.x + (levels.y - levels.x) * (part + 1) / params->parts;
    if (floor < end) {
      start_task(lane, board, tables, empty, row, floor, end);
      return true;
    }
  }
}

INLINE void park(const Lane* lane, const Pass* pass, __global uint* parked) {
  const bool has_work = lane->state != FINISHED;
  pass->frames[lane->own_row * ROW_FRAMES] = frame_of(lane->floor, has_work ? lane->level + 1 : 0, 0);
  if (!has_work) return;
  *frame_at(pass, lane->own_row, lane->level) = frame_of(lane->cursor, 0, 0);
  parked[pass->control->params.own_rows + atomic_inc(&pass->control->report.parked)] = lane->own_row;
}

// True if many lanes wait for a task, or any for room to report a board. Only the host can help them. Atomic
// reads would make all lanes queue at one address. A stale value only makes the launch longer.
INLINE bool many_lanes_wait(__global const GuidedControl* control) {
  __global const volatile GuidedReport* report = &control->report;
  return report->idle >= control->params.idle_limit || report->boards > control->params.board_room;
}

// `totals` has the nodes of each level, and then the whole boards by their faults.
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void search(
    __global GuidedControl* control, __global const ulong* global_tables, __global const EmptyBoard* empty,
    __global const int* trunk_cuts, __global Frame* frames, __global uint* parked, __global uint* boards,
    __global uint* totals) {
  __local uint free_rows[FREE_ROWS * GROUP_SIZE];
  __local int stock_rows[COLOURS * GROUP_SIZE];
  __local uchar slot_rows[SLOTS * SLOT_ROW];
  __local ushort allowed_rows[LOOKS_AHEAD ? PLACES * GROUP_SIZE : 1];
  __local uint nodes[LEVELS];
#if LOCAL_TABLES
  __local ulong table_words[sizeof(TableFields) / 8];
  for (uint i = get_local_id(0); i < sizeof(TableFields) / 8; i += GROUP_SIZE)
    table_words[i] = global_tables[i];
  const Tables tables = (Tables)table_words;
#else
  const Tables tables = (Tables)global_tables;
#endif
  for (uint level = get_local_id(0); level < LEVELS; level += GROUP_SIZE) nodes[level] = 0;
  count_resident_group(&control->report.residency, control->params.residency_rounds);
  barrier(CLK_LOCAL_MEM_FENCE);

  __global const GuidedParams* params = &control->params;
  __global GuidedReport* report = &control->report;
  const Board board = {free_rows + get_local_id(0), stock_rows + get_local_id(0),
                       slot_rows + place_among_slots(get_local_id(0)),
                       allowed_rows + LOOKS_AHEAD * halfword_column(get_local_id(0), GROUP_SIZE)};
  const Pass pass = {control, frames,       trunk_cuts,          boards, totals + 2 * LEVELS,
                     nodes,   params->salt, params->report_depth};
  Lane lane = {.own_row = params->own_rows + get_global_id(0), .state = FINISHED};
  if (params->resumes) {
    const uint2 levels = frames[lane.own_row * ROW_FRAMES].xy;
    if (levels.y != 0) start_task(&lane, &board, tables, empty, lane.own_row, levels.x, levels.y);
  }

  const uint stretch = params->stretch;
  uint stretches = 0;
  for (uint steps = 0; lane.state != WAITING_TO_REPORT; steps += stretch, stretches++) {
    // A lane that is still rebuilding its board has no stack of its own to leave.
    if (lane.replay_end == 0 && steps >= params->least_steps &&
        (steps >= params->steps || (stretches % STRETCHES_PER_WAIT_CHECK == 0 && many_lanes_wait(control))))
      break;
    if (lane.state == FINISHED && !take_task(&lane, &board, tables, &pass, empty, parked)) {
      atomic_inc(&report->idle);
      break;
    }
#pragma unroll 1
    for (uint step = 0; step < stretch && lane.state == WALKING; step++)
      take_step(&lane, &board, tables, &pass);
  }
  // A launch that counts resident groups has more lanes than stacks.
  if (params->residency_rounds == 0) park(&lane, &pass, parked);
  atomic_add(&report->busy, stretches);
  atomic_max(&report->longest, stretches);

  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint level = get_local_id(0); level < LEVELS; level += GROUP_SIZE)
    add_to_total(totals + 2 * level, nodes[level]);
  if (get_global_id(0) == 0) report->serial = params->serial;
  atomic_add(&report->loop_check, loop_check_value(params->check_rounds));
}
