// A beam search: a level at a time, it keeps the partial boards of the highest merit. For each level,
// `sample` shows the host where to cut, `choose` lists the children above the cut, and `make_members` makes
// them members.
//
// Defines, beside those of the included files: GROUP_SIZE, BINS, BIN_WIDTH.
#include "basics.cl"
#include "beam.h"
#include "loop_check.cl"
#include "members.cl"

#define BEAM_KERNEL(name)                                                                                \
  __kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void name(                            \
      __constant BeamParams* params, __global BeamReport* report, __global const uint* restrict parents, \
      __global uint* restrict children, __global uint* parent_history, __global ushort* move_history,    \
      __global const uint* sides, __global const uint4* masks, __global const int* stock_merits)

#define RULES_FROM_ARGUMENTS \
  { params->format, params->square, params->break_cost, sides, masks, stock_merits }

// Every work-item calls the first of these before its work, and the second after it. A beam has millions of
// work-items, so each group adds up its loop checks on chip.
INLINE void begin_group(__constant BeamParams* params, __global BeamReport* report,
                        __local uint* loop_check) {
  if (get_global_id(0) == 0) report->serial = params->serial;
  if (get_local_id(0) == 0) *loop_check = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
}

INLINE void end_group(__constant BeamParams* params, __global BeamReport* report, __local uint* loop_check) {
  atomic_add(loop_check, loop_check_value(params->check_rounds));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) atomic_add(&report->loop_check, *loop_check);
}

// A child's rank is its merit plus a little noise, which breaks ties and makes each run differ.
INLINE int rank_of(__constant BeamParams* params, int merit, uint parent, uint move) {
  const uint mixed = (parent * 0x9E3779B1u + move * 0x85EBCA6Bu) ^ params->salt;
  return merit + (int)((mixed ^ mixed >> 15) * 0xC2B2AE35u >> 25);
}

// Finds the next move of a parent. Where mismatches are allowed, a move normally has at most one. If the
// parent has no such move at all, moves with more are taken, so that every parent has a child and the board
// can always be finished.
INLINE bool next_child(const Rules* rules, __global const uint* parent, uint wanted, Moves* moves,
                       bool is_first, uint* move) {
  while (!next_move(rules, parent, wanted, moves, move)) {
    if (!is_first || moves->most_wrong != 1) return false;
    moves->most_wrong = 4;
    moves->next_word = 0;
  }
  return true;
}

// The report is followed by a count of the children in each bin of ranks.
BEAM_KERNEL(sample) {
  __local uint loop_check;
  begin_group(params, report, &loop_check);
  const Rules rules = RULES_FROM_ARGUMENTS;
  const uint number = get_global_id(0) * params->stride;
  if (number < params->parents) {
    __global uint* bins = (__global uint*)(report + 1);
    __global const uint* parent = parents + member_offset(&rules, number);
    const uint wanted = wanted_colours(&rules, parent);
    Moves moves = {params->may_break, 0, 0, 0};
    uint move;
    for (bool is_first = true; next_child(&rules, parent, wanted, &moves, is_first, &move);
         is_first = false) {
      const int rank = rank_of(params, merit_after(&rules, parent, wanted, move), number, move);
      atomic_inc(&bins[clamp((rank - params->least) / BIN_WIDTH, 0, BINS - 1)]);
    }
  }
  end_group(params, report, &loop_check);
}

#define STAGE_ROOM (4 * GROUP_SIZE)

#define RECORD(child, parent, move, merit)                                     \
  if ((child) < params->room) {                                                \
    parent_history[(size_t)params->row * params->row_size + (child)] = parent; \
    move_history[(size_t)params->row * params->row_size + (child)] = move;     \
    children[member_offset(&rules, child) + MERIT] = merit;                    \
  }

// A group gathers its children on chip, so that they take one global atomic and stay beside each other.
BEAM_KERNEL(choose) {
  __local uint staged_parents[STAGE_ROOM];
  __local ushort staged_moves[STAGE_ROOM];
  __local int staged_merits[STAGE_ROOM];
  __local uint staged;
  __local uint first_child;
  __local uint loop_check;
  const Rules rules = RULES_FROM_ARGUMENTS;
  const uint number = get_global_id(0);
  if (get_local_id(0) == 0) staged = 0;
  begin_group(params, report, &loop_check);

  if (number < params->parents) {
    __global const uint* parent = parents + member_offset(&rules, number);
    const uint wanted = wanted_colours(&rules, parent);
    Moves moves = {params->may_break, 0, 0, 0};
    uint move;
    for (bool is_first = true; next_child(&rules, parent, wanted, &moves, is_first, &move);
         is_first = false) {
      const int merit = merit_after(&rules, parent, wanted, move);
      if (rank_of(params, merit, number, move) < params->least) continue;
      const uint place = atomic_inc(&staged);
      if (place < STAGE_ROOM) {
        staged_parents[place] = number;
        staged_moves[place] = move;
        staged_merits[place] = merit;
      } else {
        const uint child = atomic_inc(&report->children);
        RECORD(child, number, move, merit);
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) first_child = atomic_add(&report->children, min(staged, (uint)STAGE_ROOM));
  barrier(CLK_LOCAL_MEM_FENCE);
  for (uint place = get_local_id(0); place < min(staged, (uint)STAGE_ROOM); place += GROUP_SIZE)
    RECORD(first_child + place, staged_parents[place], staged_moves[place], staged_merits[place]);
  end_group(params, report, &loop_check);
}

BEAM_KERNEL(make_members) {
  __local uint loop_check;
  begin_group(params, report, &loop_check);
  const Rules rules = RULES_FROM_ARGUMENTS;
  const uint child = get_global_id(0);
  if (child < min(report->children, params->room)) {
    const size_t entry = (size_t)params->row * params->row_size + child;
    make_child(&rules, parents + member_offset(&rules, parent_history[entry]), move_history[entry],
               children + member_offset(&rules, child));
  }
  end_group(params, report, &loop_check);
}

// Follows each of the first `room` members back through the history, and writes its moves into `children`.
BEAM_KERNEL(trace) {
  __local uint loop_check;
  begin_group(params, report, &loop_check);
  uint member = get_global_id(0);
  if (member < params->room) {
    __global uint* path = children + (size_t)member * params->row;
    for (uint row = params->row; row-- > 0;) {
      const size_t entry = (size_t)row * params->row_size + member;
      path[row] = move_history[entry];
      member = parent_history[entry];
    }
  }
  end_group(params, report, &loop_check);
}
