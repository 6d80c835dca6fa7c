// What the lanes of a work-group share: totals for the report, nodes by depth, the cuts and the tally.
//
// Defines: GROUP_SIZE, LEVEL_ROOM, BY_DEPTH, DEPTH_COLUMNS, and those of tally.cl.
#include "residency.cl"

typedef struct {
  uint idle;
  uint longest;
  uint busy[2];
  uint nodes[2];
#if BY_DEPTH
  uint by_depth[LEVEL_ROOM * DEPTH_COLUMNS];  // several columns, so that fewer lanes meet on one counter
#endif
#if CUTS
  uint cuts[LEVEL_ROOM];
#endif
#if TALLY
  uint open_moves[LEVEL_ROOM * GROUP_SIZE];
  uint tally[TALLY_LOCAL_LEVELS * TALLY_MOVES + 1];  // the last level first
#endif
} Group;

#include "tally.cl"

#define FOR_MY_SHARE(index, count) for (uint index = get_local_id(0); index < (count); index += GROUP_SIZE)

// A barrier must follow. The fields are cleared by name, since Mesa 22 loses writes through a cast pointer.
INLINE void start_group(const Launch* launch, __local Group* group) {
  if (get_local_id(0) == 0) {
    group->idle = group->longest = 0;
    group->busy[0] = group->busy[1] = group->nodes[0] = group->nodes[1] = 0;
  }
#if BY_DEPTH
  FOR_MY_SHARE(i, LEVEL_ROOM * DEPTH_COLUMNS) group->by_depth[i] = 0;
#endif
#if CUTS
  FOR_MY_SHARE(i, launch->params.levels) group->cuts[i] = cut_at(launch, i);
#endif
#if TALLY
  FOR_MY_SHARE(i, LEVEL_ROOM * GROUP_SIZE) group->open_moves[i] = 0;
  FOR_MY_SHARE(i, TALLY_LOCAL_LEVELS * TALLY_MOVES) group->tally[i] = 0;
#endif
  count_resident_group(&launch->report->residency, launch->params.residency_rounds);
}

INLINE bool is_below_cut(__local const Group* group, uint level, uint4 free_sides) {
#if CUTS
  return merit_of(free_sides) < group->cuts[level];
#else
  return false;
#endif
}

INLINE void add_at_level(__local Group* group, uint level, uint nodes) {
#if BY_DEPTH && GROUP_SIZE == 1
  group->by_depth[level * DEPTH_COLUMNS] += nodes;
#elif BY_DEPTH
  atomic_add(&group->by_depth[level * DEPTH_COLUMNS + get_local_id(0) % DEPTH_COLUMNS], nodes);
#endif
}

INLINE void count_at_level(__local Group* group, uint level) { add_at_level(group, level, 1); }

// Ends the kernel. A barrier must come first.
INLINE void report_group(const Launch* launch, __local Group* group) {
#if BY_DEPTH
  FOR_MY_SHARE(i, launch->params.levels * DEPTH_COLUMNS) {
    add_wide(launch->by_depth + 2 * (i / DEPTH_COLUMNS), group->by_depth[i]);
  }
#endif
#if TALLY
  FOR_MY_SHARE(i, TALLY_LOCAL_LEVELS * TALLY_MOVES) {
    const uint level = launch->params.levels - 1 - i / TALLY_MOVES;
    add_wide(launch->tally + 2 * (level * TALLY_MOVES + i % TALLY_MOVES), group->tally[i]);
  }
#endif
  if (get_local_id(0) == 0) {
    add_wide(launch->report->busy, upsample(group->busy[1], group->busy[0]));
    add_wide(launch->report->nodes, upsample(group->nodes[1], group->nodes[0]));
    atomic_max(&launch->report->longest, group->longest);
    if (get_group_id(0) == 0) launch->report->serial = launch->params.serial;
  }
  end_lane(launch);
}

// What one call of a kernel's `advance` did.
typedef struct {
  uint steps;
  uint nodes;
  uint leaves;  // without a leaf that the lane ends on
  bool exhausted;
} Stretch;
