// The guided search. For each stage, `walk` makes the members' boards and takes them through its levels, and
// `resume` does the same for the nodes that were spilled at one level. `trace` hands members to the host.
#include "guided_tile.cl"
#include "loop_check.cl"

// In local memory, as quads of words: the free pieces, two queues, and the jobs. The other words of the
// boards are needed only while those are made, so they lie where the queues will.
#define QUEUE_QUADS (QUEUE + 1)
#define FREE_QUADS (FREE_WORDS * TILE / 4)
#define WALK_QUADS (FREE_QUADS + 2 * QUEUE_QUADS + QUEUE / 2)
#define BOARD_QUADS (FREE_QUADS + (OTHER_WORDS * TILE + 3) / 4)
// A group of one lane loops over its tile. In any other, each lane has one member.
#define PLACES_PER_LANE (GROUP_SIZE == 1 ? TILE : 1)

#define STAGE_ARGUMENTS                                                                                     \
  __global const GuidedParams *restrict params, __global GuidedAnswer *answer,                              \
      __global const uint *restrict move_tables, __global const int *restrict merits, __global Link *links, \
      __global const uint4 *restrict parents

#define WALK_ARGUMENTS                                                                       \
  STAGE_ARGUMENTS, __global const uint *restrict lists, __global const int4 *restrict quads, \
      __global uint4 *stored_boards, __global uint4 *spilled

// The group's part of so many items, in whole tiles. Each takes one run, so that the cores of a CPU share no
// cache line.
INLINE uint2 run_of_group(uint items) {
  const uint run = ((items - 1) / get_num_groups(0) / TILE + 1) * TILE;
  const uint first = get_group_id(0) * run;
  return (uint2)(min(first, items), min(first + run, items));
}

// What each group keeps in local memory for as long as it runs. Nvidia's driver leaves constant arguments in
// global memory, where they would cost a long wait at every level.
typedef struct {
  GuidedParams params;
  uint colours[LOCAL_COLOURS ? MOVES : 1];
  TileCounts counts;
} GroupMemory;

#if LOCAL_COLOURS
#define MOVE_COLOURS own.colours
#else
#define MOVE_COLOURS move_tables
#endif
#define MEMBER_SOURCE \
  { &own.params.members, own.params.colours, MOVE_COLOURS, move_tables + MOVES, merits, parents }

// For copying a struct. If it is cast to plain uints, Rusticl ignores the index.
typedef struct __attribute__((may_alias)) {
  uint bits;
} Word;

INLINE void start_group(__global const GuidedParams* params, __global const uint* move_tables,
                        __local GroupMemory* own) {
  const uint lane = get_local_id(0);
  for (uint i = lane; i < sizeof(GuidedParams) / 4; i += GROUP_SIZE)
    ((__local Word*)&own->params)[i].bits = ((__global const Word*)params)[i].bits;
  for (uint i = lane; i < LOCAL_COLOURS * MOVES; i += GROUP_SIZE) own->colours[i] = move_tables[i];
  for (uint i = lane; i < sizeof(TileCounts) / 4; i += GROUP_SIZE) ((__local Word*)&own->counts)[i].bits = 0;
}

INLINE void end_group(__global const GuidedParams* params, __global GuidedReport* report,
                      __local TileCounts* counts, bool has_worked) {
  for (uint level = get_local_id(0); has_worked && level < params->walk.levels; level += GROUP_SIZE) {
    atomic_add(&report->children[level], counts->children[level]);
    atomic_add(&report->rejected[level], counts->rejected[level]);
    atomic_add(&report->foreign[level], counts->foreign[level]);
  }
  if (has_worked) take_places_together(&counts->loop_check, loop_check_value(params->check_rounds));
  barrier(CLK_LOCAL_MEM_FENCE);
  if (has_worked && get_local_id(0) == 0) {
    atomic_add(&report->loop_check, counts->loop_check);
    if (atomic_inc(&report->working_groups) == 0) report->serial = params->serial;
  }
}

#define QUEUES                                                                                              \
  {                                                                                                         \
    space + WALK_QUADS - QUEUE_QUADS, space + FREE_QUADS, (__local Job*)(space + FREE_QUADS + QUEUE_QUADS), \
        &own.counts, &answer->report, links, spilled                                                        \
  }

INLINE bool takes_part(__local const WalkParams* params, uint hash) {
  return (params->slice_size == UINT_MAX ||
          slice_hash(hash, params->depth) - params->slice_start <= params->slice_size) &&
         (params->leaf_room != 0 || sample_hash(hash) <= params->sample_limit);
}

// Relatives lie together in a batch, and have much the same luck. A tile of them would die out or overflow,
// so each of its rows comes from another part of the batch. The member may be beyond the last.
INLINE uint member_at(uint position, uint tiles) {
  return (position % TILE / ROW * tiles + position / TILE) * ROW + position % ROW;
}

INLINE uint tag_of(__local const WalkParams* params, uint place, uint hash) {
  return 4 * column_of(place, FREE_WORDS) | (sample_hash(hash) <= params->sample_limit) * IN_SAMPLE |
         (hash & FOREIGN) * IS_FOREIGN;
}

// Makes and stores a member's board, and returns its node.
INLINE uint4 start_member(const Tile* tile, Link link, uint place) {
  __local const WalkParams* params = tile->params;
  Board board;
  find_board(&board, tile->space, place);
  make_board(&board, &tile->source, link);
  const int rank = member_rank(merit_of(&board, &tile->source) + params->rank_offset, link.w, params->shuffle,
                               params->salt);
  store_board(&board, tile->stored_boards, tile->source.params->room, tile->members[place].x);
  Node node = {LIMITS ? (ulong)board.counters << COUNTERS_SHIFT : 0, tag_of(params, place, link.w),
               rank << RANK_SHIFT};
#pragma unroll
  for (uint level = 0; level < FIELDS; level++) {
#pragma unroll
    for (uint key = 0; key < 2; key++) {
      __local const JoinSource* join = &params->at[level].joins[key];
      const uint colour = *slot_at(&board, join->slot_offset) & join->slot_mask;
      node.fields |= (ulong)colour << (level * FIELD_BITS + (1 - key) * COLOUR_BITS);
    }
  }
  return packed(&node);
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void walk(WALK_ARGUMENTS) {
  __local uint4 space[BOARD_QUADS > WALK_QUADS ? BOARD_QUADS : WALK_QUADS];
  __local GroupMemory own;
  // The members that take part wait here until they fill a tile.
  __local uint2 waiting[2 * TILE];
  __local uint picked;
  const uint lane = get_local_id(0);
  const uint tiles = (params->members.count - 1) / TILE + 1;
  const uint2 run = run_of_group(tiles * TILE);
  start_group(params, move_tables, &own);
  if (lane == 0) picked = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  __global const Link* members = links + params->members.first_link;
  uint taken = 0;
  for (uint next = run.x, count = 0; (next < run.y) | (count != 0);) {
    const uint end = count < TILE ? min(next + TILE, run.y) : next;
    for (uint position = next + lane; position < end; position += GROUP_SIZE) {
      const uint member = member_at(position, tiles);
      if (member >= own.params.members.count) continue;
      const uint hash = members[member].w;
      if (takes_part(&own.params.walk, hash))
        waiting[take_places(&picked, 1) - taken] = (uint2)(member, hash);
    }
    next = end;
    barrier(CLK_LOCAL_MEM_FENCE);
    count = picked - taken;
    const uint size = count >= TILE ? TILE : next == run.y ? count : 0;
    count -= size;
    taken += size;

    const Tile tile = {&own.params.walk,     MEMBER_SOURCE,   lists,         quads,
                       (__local uint*)space, waiting + count, stored_boards, answer->histograms};
    Queues queues = QUEUES;
    uint4 nodes[PLACES_PER_LANE];
    for (uint i = 0, place = lane; i < PLACES_PER_LANE && place < size; i++, place += GROUP_SIZE)
      nodes[i] = start_member(&tile, members[tile.members[place].x], place);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint i = 0, place = lane; i < PLACES_PER_LANE && place < size; i++, place += GROUP_SIZE)
      queues.nodes[place] = nodes[i];
    clear_level_counts(&own.counts);
    barrier(EXTRA_SIDES ? CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE : CLK_LOCAL_MEM_FENCE);
    walk_tile(&tile, &queues, 0, size);
  }
  end_group(params, &answer->report, &own.counts, true);
}

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void resume(WALK_ARGUMENTS,
                                                                             __constant uint* level) {
  __local uint4 space[WALK_QUADS];
  __local GroupMemory own;
  __local uint2 members[TILE];
  const uint index = *level;
  const uint total = answer->report.spilled[index];
  const uint2 run = total == 0 || total > params->walk.node_room ? 0 : run_of_group(total);
  if (run.x != run.y) start_group(params, move_tables, &own);

  const Tile tile = {&own.params.walk,     MEMBER_SOURCE, lists,         quads,
                     (__local uint*)space, members,       stored_boards, answer->histograms};
  for (uint first = run.x; first < run.y; first += TILE) {
    Queues queues = QUEUES;
    const uint size = min(run.y - first, (uint)TILE);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint place = get_local_id(0); place < size; place += GROUP_SIZE) {
      uint4 node = spilled[(size_t)index * params->walk.node_room + first + place];
      const uint member = node.z & MEMBER_MASK;
      const uint hash = links[params->members.first_link + member].w;
      members[place] = (uint2)(member, hash);
      Board board;
      find_board(&board, tile.space, place);
      load_quads(&board, stored_boards, params->members.room, member, FREE_WORDS / 4);
      node.z = (node.z & ~MEMBER_MASK) | tag_of(&own.params.walk, place, hash);
      queues.nodes[place] = node;
    }
    clear_level_counts(&own.counts);
    barrier(CLK_LOCAL_MEM_FENCE);
    walk_tile(&tile, &queues, index + 1, size);
  }
  end_group(params, &answer->report, &own.counts, run.x != run.y);
}

// Returns the number of the start that the path leads on from.
INLINE uint write_path(__global uint* path, __constant TraceParams* params, __global const Link* links,
                       Link link) {
  for (uint stage = 0, depth = params->levels; depth > 0; stage++) {
    depth -= params->stage_levels[stage];
    for (uint level = 0; level < params->stage_levels[stage]; level++)
      path[depth + level] = field_at(fields_of(link), level * FIELD_BITS);
    link = links[params->first_links[stage] + (link.z & MEMBER_MASK)];
  }
  return link.z;
}

// Counts members by their faults, or writes out those that are asked for.
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void trace(STAGE_ARGUMENTS,
                                                                            __constant TraceParams* asked,
                                                                            __global uint* traced) {
  __local uint space[4 * BOARD_QUADS];
  __local GroupMemory own;
  start_group(params, move_tables, &own);
  barrier(CLK_LOCAL_MEM_FENCE);

  const MemberSource source = MEMBER_SOURCE;
  Board board;
  find_board(&board, space, get_local_id(0));
  const uint2 run = asked->first_member + run_of_group(asked->end_member - asked->first_member);
  for (uint member = run.x + get_local_id(0); member < run.y; member += GROUP_SIZE) {
    const Link link = links[params->members.first_link + member];
    if ((link.w & FOREIGN && !asked->takes_foreign) || sample_hash(link.w) > asked->sample_limit) continue;
    make_board(&board, &source, link);
    const uint faults = board.counters & COUNTER_MASK;
    if (asked->room == 0) atomic_inc(&answer->histograms[faults]);
    if (faults > asked->most_faults) continue;
    const uint index = atomic_inc(&answer->report.traced);
    if (index >= asked->room) continue;
    __global uint* record = traced + index * (TRACED_STOCKS + COLOURS + asked->levels);
    record[TRACED_MERIT] = merit_of(&board, &source);
    record[TRACED_FAULTS] = faults;
    for (uint colour = 0; colour < COLOURS; colour++)
      record[TRACED_STOCKS + colour] = colour == 0 ? 0 : stock_of(&board, &source, colour);
    record[TRACED_START] = write_path(record + TRACED_STOCKS + COLOURS, asked, links, link);
  }
  end_group(params, &answer->report, &own.counts, true);
}
