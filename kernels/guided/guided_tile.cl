// A group takes a tile of nodes through the rest of their stage, a level at a time, in local memory.
//
// At each level, every lane first takes a node, and tries the first quad of its matching moves. That is all
// that most nodes need. A node with a longer list, or with the rank to afford a fault, leaves a job for each
// list. Most jobs end within a quad or two, but a few go on for a hundred. So jobs are done in rounds, and
// each round gives those that are left twice as many lanes.
//
// A few members have thousands of nodes. Children that overflow the tile's queue are spilled to global
// memory, and a later launch shares them among all groups.
//
// Defines: QUEUE, INLINE_PTX.
#include "guided_node.cl"

#define WARP (INLINE_PTX && GROUP_SIZE % 32 == 0 ? 32 : 1)

// A CPU core has no other lanes to give a job.
#define JOB_ROUNDS (GROUP_SIZE == 1 ? 1 : 8)
#define JOB_ROOM (4 * QUEUE)

// The children and jobs that a tile has made. Each level has its own, so that none must be cleared in use.
typedef struct {
  uint first_step;  // `jobs << 16 | children`
  uint from_jobs;
  uint jobs_left[JOB_ROUNDS];  // by each round
  uint queued;                 // the first place of children that were spilled
} LevelCounts;

// What the lanes of a group share, besides the boards and the queues.
typedef struct {
  LevelCounts levels[MOST_STAGE_LEVELS];
  uint leaves;
  uint first_leaf;  // among those of all tiles
  uint children[MOST_STAGE_LEVELS];
  uint rejected[MOST_STAGE_LEVELS];
  uint foreign[MOST_STAGE_LEVELS];
  uint loop_check;
} TileCounts;

// `node << 2 | phase`. Jobs lie where words of boards did.
typedef ushort __attribute__((may_alias)) Job;

typedef struct {
  __local uint4* nodes;
  __local uint4* children;
  __local Job* jobs;
  __local TileCounts* counts;
  __global GuidedReport* report;
  __global Link* links;
  __global uint4* spilled;  // `node_room` children for each level
} Queues;

INLINE uint take_places(__local uint* total, uint amount) {
#if GROUP_SIZE == 1
  return (*total += amount) - amount;
#else
  return atomic_add(total, amount);
#endif
}

// The same, where every lane of a warp takes part. The warp sums its amounts first, since its lanes would
// else queue at one word.
INLINE uint take_places_together(__local uint* total, uint amount) {
#if WARP == 32
  uint sum = amount;
  uint first = 0;
#pragma unroll
  for (int step = 1; step < 32; step *= 2) {
    __asm__ volatile("{.reg .pred p; .reg .u32 t; shfl.sync.up.b32 t|p, %0, %1, 0, -1; @p add.u32 %0, %0, t;}"
                     : "+r"(sum)
                     : "r"(step));
  }
  if (get_local_id(0) % 32 == 31) first = atomic_add(total, sum);
  __asm__ volatile("shfl.sync.idx.b32 %0, %0, 31, 31, -1;" : "+r"(first));
  return first + sum - amount;
#else
  return take_places(total, amount);
#endif
}

// Checks a child. Nearly all pass and are our own, so only the others are counted.
INLINE bool accept_and_count(const Tile* tile, const Queues* queues, Node* node, uint index) {
  const bool is_kept = accept_child(tile, node, index);
  if (!is_kept | (node->tag & IS_FOREIGN))
    take_places(is_kept ? &queues->counts->foreign[index] : &queues->counts->rejected[index], 1);
  return is_kept;
}

INLINE void spill_children(const Tile* tile, const Queues* queues, uint index, uint4 child,
                           const Children* children) {
  // Without room the walk has failed, and the host starts again with fewer members. A group stops once it
  // knows so, lest the total wrap.
  const uint room = tile->params->node_room;
  if (queues->counts->children[index] > room) return;
  const uint first = atomic_add(&queues->report->spilled[index], children->count);
  if (first > room - children->count) return;
  __global uint4* next = queues->spilled + (size_t)index * room + first;
#pragma unroll
  for (uint i = 0; i < 4; i++) {
    child.w = children->words[i];
    if (children->is_kept[i]) *next++ = child;
  }
}

INLINE void put_children(const Tile* tile, const Queues* queues, uint index, uint place, const Node* parent,
                         uint phase, const Children* children) {
  uint4 child = packed(parent);
  child.z |= phase << PHASE_SHIFT;
  if (place + children->count <= QUEUE) {
    __local uint4* next = queues->children + place;
#pragma unroll
    for (uint i = 0; i < 4; i++) {
      child.w = children->words[i];
      // A CPU would often mispredict a branch here. The queue has one more place for that.
      if (GROUP_SIZE == 1 || children->is_kept[i]) *next = child;
      next += children->is_kept[i];
    }
  } else if (children->count != 0) {
    if (place <= QUEUE) queues->counts->levels[index].queued = place;
    child.z = (child.z & ~MEMBER_MASK) | member_of(tile, parent);
    spill_children(tile, queues, index, child, children);
  }
}

// The first step. But for the first level, the nodes are children that must still be checked. Those that fail
// are left with a rank of 0, from which no move reaches even NO_CUT. They keep their parent's keys, since
// keys index tables and so must be real colours.
INLINE void try_first_quads(const Tile* tile, const Queues* queues, uint index, uint count) {
  __local LevelCounts* made = &queues->counts->levels[index];
  __local const WalkLevel* level = &tile->params->at[index];
  for (uint at = get_local_id(0); at / WARP * WARP < count; at += GROUP_SIZE) {
    Node node = {0, 0, 0};
    if (at < count) unpack(&node, queues->nodes[at]);
    if ((index != 0) & (at < count)) {
      if (accept_and_count(tile, queues, &node, index - 1)) {
        complete_keys(tile, &node, level);
      } else {
        node.word = 0;
      }
    }
    Children children;
    const uint list = list_of(tile, &node, level, BOTH_MATCH);
    const bool goes_on = try_quad(tile, &node, level, list & 0xFFFF, node.word, &children) & (list >> 16 > 1);
    const uint phases = goes_on << BOTH_MATCH | affordable_phases(tile, &node, level);
    const uint places = take_places_together(&made->first_step, popcount(phases) << 16 | children.count);
    put_children(tile, queues, index, places & 0xFFFF, &node, BOTH_MATCH, &children);
    if (phases == 0) continue;
    queues->nodes[at] = packed(&node);
    __local Job* job = queues->jobs + (places >> 16);
    if (goes_on) *job++ = at << 2 | BOTH_MATCH;
    if (!HAS_FAULTS || !level->allows_faults) continue;
#pragma unroll
    for (uint phase = 1; phase <= (HOLES ? HOLE_PHASE : BOTH_DIFFER); phase++) {
      if (phases >> phase & 1) *job++ = at << 2 | phase;
    }
  }
}

// Returns false if the next round cannot take the job. That round's jobs follow this one's, which end at
// `end`.
INLINE bool pass_on(const Queues* queues, uint index, uint round, uint end, Job job) {
  if (round + 1 == JOB_ROUNDS) return false;
  const uint place = end + take_places(&queues->counts->levels[index].jobs_left[round], 1);
  if (place < JOB_ROOM) queues->jobs[place] = job;
  return place < JOB_ROOM;
}

// Each job from `first` to `end` gets a team of lanes, which try one quad each. The team's last lane sees to
// the rest of the list.
INLINE void run_jobs(const Tile* tile, const Queues* queues, uint index, uint round, uint first, uint end) {
  __local LevelCounts* made = &queues->counts->levels[index];
  __local const WalkLevel* level = &tile->params->at[index];
  const uint earlier_children = made->first_step & 0xFFFF;
  const uint last_lane = (1u << round) - 1;
  for (uint at = get_local_id(0); at < (end - first) << round; at += GROUP_SIZE) {
    const uint job = queues->jobs[first + (at >> round)];
    const uint phase = HAS_FAULTS ? job % 4 : BOTH_MATCH;
    Node node;
    unpack(&node, queues->nodes[job >> 2]);
    const uint list = list_of(tile, &node, level, phase);
    const int base = node.word - phase_loss(tile, &node, phase) * (1 << RANK_SHIFT);
    uint quad = (phase == BOTH_MATCH) + last_lane + (at & last_lane);
    for (bool goes_on = quad < list >> 16; goes_on;) {
      Children children;
      goes_on = try_quad(tile, &node, level, (list & 0xFFFF) + quad++, base, &children);
      goes_on = goes_on && quad < list >> 16 && (at & last_lane) == last_lane &&
                !pass_on(queues, index, round, end, job);
      if (children.count == 0) continue;
      const uint place = earlier_children + take_places(&made->from_jobs, children.count);
      put_children(tile, queues, index, place, &node, phase, &children);
    }
  }
}

// Checks the children of the last level, and makes links of those that stay.
INLINE void list_leaves(const Tile* tile, const Queues* queues, uint count) {
  __local const WalkParams* params = tile->params;
  // Rusticl miscompiles a copy of a whole struct.
  const Dealing dealing = {params->dealing.digit_bits,    params->dealing.low_digit,
                           params->dealing.high_digit,    params->dealing.low_edge_is_foreign,
                           params->dealing.drops_outside, params->dealing.drops_foreign};
  for (uint at = get_local_id(0); at < count; at += GROUP_SIZE) {
    Node node;
    unpack(&node, queues->nodes[at]);
    if (!accept_and_count(tile, queues, &node, params->levels - 1) || params->leaf_room == 0) continue;
    const ulong moves = (node.fields & ALL_FIELDS) >> (FIELDS - params->levels) * FIELD_BITS;
    const uint2 member = tile->members[place_of(&node)];
    uint hash = member.y;
#pragma unroll
    for (uint level = 0; level < FIELDS; level++)
      hash += field_at(moves, level * FIELD_BITS) * params->at[level].hash_factor;
    if (deal_to_unit(&hash, &dealing, params->depth + params->levels))
      queues->children[take_places(&queues->counts->leaves, 1)] =
          (Link)((uint)moves, (uint)(moves >> 32), (node.tag & ~MEMBER_MASK) | member.x, hash);
  }
}

INLINE void clear_level_counts(__local TileCounts* counts) {
  for (uint i = get_local_id(0); i < MOST_STAGE_LEVELS * JOB_ROUNDS; i += GROUP_SIZE) {
    __local LevelCounts* made = &counts->levels[i / JOB_ROUNDS];
    made->jobs_left[i % JOB_ROUNDS] = 0;
    if (i % JOB_ROUNDS == 0) made->first_step = made->from_jobs = 0;
  }
  if (get_local_id(0) == 0) counts->leaves = 0;
}

// The queue has `count` nodes of the level of this index: members, or else children that are not yet checked.
// The level counts must be clear. Every lane of the group must call this, after a barrier. No barrier is
// under a condition, since pocl cannot compile that.
INLINE void walk_tile(const Tile* tile, Queues* queues, uint index, uint count) {
  __local const WalkParams* params = tile->params;
  __local TileCounts* counts = queues->counts;
  const bool is_first_lane = get_local_id(0) == 0;
  const uint levels = params->levels;
  while ((count != 0) & (index < levels)) {
    __local LevelCounts* made = &counts->levels[index];
    try_first_quads(tile, queues, index, count);
    barrier(CLK_LOCAL_MEM_FENCE);
    uint round = 0;
    uint first = 0;
    uint end = made->first_step >> 16;
    do {
      run_jobs(tile, queues, index, round, first, end);
      barrier(CLK_LOCAL_MEM_FENCE);
      first = end;
      end = min(end + made->jobs_left[round++], (uint)JOB_ROOM);
    } while (first != end);
    count = (made->first_step & 0xFFFF) + made->from_jobs;
    if (is_first_lane) counts->children[index] += count;
    if (count > QUEUE) count = made->queued;
    __local uint4* emptied = queues->nodes;
    queues->nodes = queues->children;
    queues->children = emptied;
    index++;
  }
  list_leaves(tile, queues, count);
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint leaves = counts->leaves;
  if (is_first_lane && leaves != 0) counts->first_leaf = atomic_add(&queues->report->leaves, leaves);
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint first = counts->first_leaf;
  for (uint at = get_local_id(0); at < leaves && first + leaves <= params->leaf_room; at += GROUP_SIZE)
    queues->links[params->first_leaf + first + at] = queues->children[at];
}
