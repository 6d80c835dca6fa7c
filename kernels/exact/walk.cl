// The walk kernel suits any problem. A step undoes at most one level, then tries one candidate.
// Each lane keeps a cursor for every level and a bit for every piece in local memory.
//
// Defines, beside those of the included files: COLLECT, TWINS, MOST_LINKS, WIDE_CURSORS, and LOCAL_TABLES
// with HEAD_ROOM and ENTRY_ROOM.
#include "launch.cl"

#include "buckets.cl"
#include "group.cl"
#include "split.cl"

#if WIDE_CURSORS
typedef uint Cursor;
#else
typedef ushort Cursor;
#endif

#if LOCAL_TABLES
#define TABLE __local const
typedef Cursor Head;
#else
#define TABLE __global const
typedef uint Head;
#endif

typedef struct {
  TABLE uint4* levels;
  TABLE Head* heads;
  TABLE ushort* entries;
  TABLE uint2* pieces;
  LookAhead ahead;
  __global uint* reached;  // the colours that the look-ahead reached before each level
  __global const uint* root;
  __global const uint4* piece_sides;
  __local Group* group;
  // The next two are interleaved: a lane's element i is at i * GROUP_SIZE.
  __local Cursor* stack;
  __local uint* available;
  uint colours;
  uint floor;
  uint depth;
  uint cursor;  // the next entry to try at `depth`, or 0
  uint4 free_sides;
  uint last_level;  // these two are of the last move that matched, whether or not it was cut
  uint last_merit;
  LaneTally tally;
} Lane;

INLINE uint move_at(const Lane* lane, uint level) {
  return lane->entries[lane->stack[level * GROUP_SIZE]] & MOVE_BITS;
}

INLINE uint sides_of(const Lane* lane, uint move) { return turned_sides(lane->pieces[move / 4].x, move); }

// An unused link points at an extra level, where a dummy piece shows colour 0.
INLINE uint link_colour(const Lane* lane, uint link) {
  return facing_colour(sides_of(lane, move_at(lane, link / 4)), link);
}

INLINE uint bucket_head(const Lane* lane) {
  if (LOOKS_AHEAD && lane->reached[lane->depth] == 0) return 0;
  const uint4 level = lane->levels[lane->depth];
  uint key = level.x + link_colour(lane, link_at(level, 0));
#if KEYED_LINKS > 1
  key += lane->colours * link_colour(lane, link_at(level, 1));
#endif
  return lane->heads[key];
}

INLINE void flip(Lane* lane, uint piece) { lane->available[piece / 32 * GROUP_SIZE] ^= 1u << piece % 32; }

INLINE void toggle(Lane* lane, uint move) {
  flip(lane, move / 4);
#if TWINS
  flip(lane, lane->pieces[move / 4].y);
#endif
}

INLINE bool fits(const Lane* lane, uint move) {
  const uint piece = move / 4;
  if ((lane->available[piece / 32 * GROUP_SIZE] >> piece % 32 & 1) == 0) return false;
#if MOST_LINKS > KEYED_LINKS
  const uint4 level = lane->levels[lane->depth];
  for (uint i = KEYED_LINKS; i < link_count(level); i++) {
    const uint link = link_at(level, i);
    if (colour_on(sides_of(lane, move), link & 3) != link_colour(lane, link)) return false;
  }
#endif
  if (!LOOKS_AHEAD) return true;
  const uint allowed = lane->reached[lane->ahead.levels[lane->depth].source];
  return is_admitted(&lane->ahead, lane->depth, sides_of(lane, move), allowed);
}

INLINE bool reaches_cut(Lane* lane, uint move) {
  if (!CUTS) return true;
  const uint4 sides = lane->free_sides - taken_by(lane->piece_sides, lane->depth, move);
  lane->last_level = lane->depth;
  lane->last_merit = merit_of(sides);
  return !is_below_cut(lane->group, lane->depth, sides);
}

DEFINE_STEP_AHEAD(step_ahead, __local, GROUP_SIZE)

INLINE void place(Lane* lane, uint cursor, uint move) {
  toggle(lane, move);
  if (CUTS) lane->free_sides -= taken_by(lane->piece_sides, lane->depth, move);
  if (LOOKS_AHEAD) {
    const uint allowed = allowed_for_target(&lane->ahead, lane->depth, lane->reached[lane->depth]);
    lane->reached[lane->depth + 1] =
        step_ahead(&lane->ahead, lane->depth, sides_of(lane, move), allowed, lane->available);
  }
  lane->stack[lane->depth++ * GROUP_SIZE] = cursor;
}

INLINE void load_task(Lane* lane, const Launch* launch, __global const ushort* task) {
  for (uint word = 0; word < AVAILABLE_WORDS; word++) lane->available[word * GROUP_SIZE] = lane->root[word];
  lane->floor = task[TASK_FLOOR];
  lane->depth = 0;
  if (CUTS) lane->free_sides = root_sides(launch);
  while (lane->depth < task[TASK_DEPTH]) {
    const uint move = task[TASK_PATH + lane->depth];
    uint cursor = lane->depth < lane->floor ? move : bucket_head(lane);
    while ((lane->entries[cursor] & MOVE_BITS) != move) cursor++;
    place(lane, cursor, move);
  }
  lane->cursor = bucket_head(lane);
}

INLINE void store_path(Lane* lane, const Launch* launch, __global const ushort* task, __global ushort* path) {
  for (uint level = lane->floor; level < lane->depth; level++) path[level] = move_at(lane, level);
}

INLINE Stretch advance(Lane* lane, const Launch* launch, uint steps) {
  Stretch stretch = {0, 0, 0, false};
  while (stretch.steps < steps) {
    if (lane->cursor == 0) {
      stretch.exhausted = lane->depth == lane->floor;
      if (stretch.exhausted) return stretch;
      const uint cursor = lane->stack[--lane->depth * GROUP_SIZE];
      const uint entry = lane->entries[cursor];
      toggle(lane, entry & MOVE_BITS);
      if (CUTS) lane->free_sides += taken_by(lane->piece_sides, lane->depth, entry & MOVE_BITS);
      lane->cursor = after_entry(cursor, entry);
    }
    stretch.steps++;
    if (lane->cursor != 0) {
      const uint entry = lane->entries[lane->cursor];
      if (fits(lane, entry & MOVE_BITS) && reaches_cut(lane, entry & MOVE_BITS)) {
        count_at_level(lane->group, lane->depth);
        tally_move(&lane->tally, launch, lane->group, lane->depth, entry & MOVE_BITS);
        place(lane, lane->cursor, entry & MOVE_BITS);
        lane->cursor = bucket_head(lane);
        stretch.nodes++;
        stretch.leaves += lane->depth == launch->params.levels;
      } else {
        lane->cursor = after_entry(lane->cursor, entry);
      }
    }
#if COLLECT
    if (lane->depth == launch->params.levels) break;
#endif
  }
  stretch.leaves -= lane->depth == launch->params.levels;
  return stretch;
}

INLINE bool is_parkable(const Lane* lane, const Launch* launch, uint steps, Stretch stretch) {
  return lane->depth == launch->params.levels || stretch.nodes == steps;
}

INLINE void sample_move(const Lane* lane, const Launch* launch) {
  sample_merit(launch, lane->last_level, lane->last_merit);
}

#include "lanes.cl"

// `sizes` holds the lengths of heads, entries and pieces.
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void search(LAUNCH_ARGUMENTS,
                                                                             __global uint* scratch,
                                                                             BUCKET_ARGUMENTS,
                                                                             LOOK_AHEAD_ARGUMENTS,
                                                                             __global const uint* sizes) {
  __local Group group;
  __local Cursor stacks[LEVEL_ROOM * GROUP_SIZE];
  __local uint available[AVAILABLE_WORDS * GROUP_SIZE];
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  Lane lane;
#if LOCAL_TABLES
  __local uint4 local_levels[LEVEL_ROOM];
  __local Head local_heads[HEAD_ROOM];
  __local ushort local_entries[ENTRY_ROOM];
  __local uint2 local_pieces[AVAILABLE_WORDS * 32];
  FOR_MY_SHARE(i, launch.params.levels + 1) local_levels[i] = levels[i];
  FOR_MY_SHARE(i, sizes[0]) local_heads[i] = heads[i];
  FOR_MY_SHARE(i, sizes[1]) local_entries[i] = entries[i];
  FOR_MY_SHARE(i, sizes[2]) local_pieces[i] = pieces[i];
  lane.levels = local_levels;
  lane.heads = local_heads;
  lane.entries = local_entries;
  lane.pieces = local_pieces;
#else
  lane.levels = levels;
  lane.heads = heads;
  lane.entries = entries;
  lane.pieces = pieces;
#endif
  lane.ahead.levels = ahead_levels;
  lane.ahead.starts = starts;
  lane.ahead.options = options;
  lane.reached = scratch + get_global_id(0) * (launch.params.levels + 1);
  if (LOOKS_AHEAD && launch.params.tasks > 0) lane.reached[0] = ~0u;
  lane.root = root;
  lane.group = &group;
  lane.stack = stacks + (WIDE_CURSORS ? get_local_id(0) : halfword_column(get_local_id(0), GROUP_SIZE));
  lane.available = available + get_local_id(0);
  lane.colours = launch.params.colours;
  lane.piece_sides = piece_sides(&launch);
  lane.floor = lane.depth = lane.cursor = lane.last_level = lane.last_merit = 0;
  lane.stack[launch.params.levels * GROUP_SIZE] = 4 * (sizes[2] - 1);
  start_group(&launch, &group);

  barrier(CLK_LOCAL_MEM_FENCE);
  run_lane(&lane, &launch, &group);
  barrier(CLK_LOCAL_MEM_FENCE);
  report_group(&launch, &group);
}
