// The batch kernel, for CPUs. One work-item a core expands hundreds of boards a level at a time, and goes
// depth first from batch to batch. Its inner loops always store, and advance the output only if the result
// counts, so no branch depends on the puzzle. lib/exact/batch/batch_kernel.cpp builds its tables.
//
// A board is one vector: a bit for each free piece, then a byte for each colour that a later square will
// meet. A bucket is a 64-bit mask over one word of free pieces. A level whose pieces span several words has a
// layer of buckets for each.
//
// A step is about one pass of an inner loop, whatever the lane is doing. So a launch's steps bound both its
// time and its loops.
//
// Defines, beside those of the included files: STATE_WORDS, MOST_LINKS, BATCHES_PER_IDLE_CHECK.
#include "launch.cl"

#include "batch.h"
#include "buckets.cl"
#include "split.cl"

#if STATE_WORDS == 2
typedef ulong2 Part;
#else
typedef ulong4 Part;
#endif
#define PARTS (STATE_WORDS * 8 / sizeof(Part))
typedef struct {
  Part part[PARTS];
} State;

typedef struct {
  __global const BatchLevel* levels;
  __global const uint2* layers;  // x: the word of free pieces. y: the first bucket.
  __global const BatchBucket* buckets;
  __global const uint2* entries;  // x: a move. y: its sides.
  __global const State* keeps;    // for each level
  __global const State* changes;
  __global State* states;
  __global uint* back_links;  // for each board, parent << 16 | move
  __global Pending* pending;
  __global Mark* marks;
  __global ushort* task;  // a copy of the one being searched
  uint depth;             // 0 if there is no work: tasks are never shallower than 1
} Lane;

// This is tested only once a batch, so it need not be a define. Counting and listing then share one compiled
// kernel.
INLINE bool collects(const Launch* launch) { return launch->params.leaf_room != 0; }

INLINE uint byte_of(__global const State* state, uint byte) { return ((__global const uchar*)state)[byte]; }

// `change` flips the piece's bits, and fills the bytes that `keep` clears with the colours that it shows.
INLINE void make_child(__global State* child, __global const State* parent, const State* keep,
                       __global const State* change) {
#pragma unroll
  for (uint i = 0; i < PARTS; i++) child->part[i] = (parent->part[i] & keep->part[i]) ^ change->part[i];
}

INLINE bool fits_other_links(__global const State* parent, const BatchLevel* level, uint sides) {
  bool fits = true;
#pragma unroll
  for (uint i = KEYED_LINKS; i < MOST_LINKS; i++) {
    fits &=
        (i >= level->links) | (colour_on(sides, level->link_side[i]) == byte_of(parent, level->link_byte[i]));
  }
  return fits;
}

// Lists the parents that have a candidate. Returns how many entries that made.
INLINE size_t find_candidates(const Lane* lane, const BatchLevel* level, uint first, uint end) {
  __global const State* parents = lane->states + level->first_state;
  size_t listed = 0;
  for (uint i = 0; i < level->layers; i++) {
    const uint2 layer = lane->layers[level->first_layer + i];
    for (size_t parent = first; parent < end; parent++) {
      const uint bucket = layer.y + byte_of(parents + parent, level->link_byte[0]) * level->key_stride[0] +
                          byte_of(parents + parent, level->link_byte[1]) * level->key_stride[1];
      const ulong candidates =
          lane->buckets[bucket].pieces & ((__global const ulong*)(parents + parent))[layer.x];
      const Pending found = {candidates, bucket, parent};
      lane->pending[listed] = found;
      listed += candidates != 0;
    }
  }
  return listed;
}

// Each listed parent makes one child a round, and stays on the list while it has candidates left.
INLINE size_t make_children(const Lane* lane, const BatchLevel* level, size_t listed, uint* steps) {
  __global const State* parents = lane->states + level->first_state;
  const uint first_child = lane->levels[lane->depth + 1].first_state;
  __global State* children = lane->states + first_child;
  __global uint* back_links = lane->back_links + first_child;
  __global const State* changes = lane->changes + level->change_offset;
  const State keep = lane->keeps[lane->depth];
  size_t made = 0;
  while (listed > 0) {
    size_t kept = 0;
    for (size_t i = 0; i < listed; i++) {
      Pending next = lane->pending[i];
      __global const BatchBucket* bucket = lane->buckets + next.bucket;
      const ulong below = ~next.untried & (next.untried - 1);
      const size_t index = bucket->first_entry + popcount(bucket->pieces & below);
      const uint2 entry = lane->entries[index];
      next.untried &= next.untried - 1;
      lane->pending[kept] = next;
      kept += next.untried != 0;

      make_child(children + made, parents + next.parent, &keep, changes + index);
      back_links[made] = next.parent << 16 | entry.x;
      made += fits_other_links(parents + next.parent, level, entry.y);
    }
    *steps += listed + 1;
    listed = kept;
  }
  return made;
}

// Expands the next batch of the lane's level, and moves on to its children. Returns their number.
INLINE uint expand_batch(Lane* lane, const Launch* launch, uint* steps) {
  const BatchLevel level = lane->levels[lane->depth];
  __global Mark* mark = lane->marks + lane->depth;
  const uint parents = min(level.batch, mark->end - mark->next);
  const size_t listed = find_candidates(lane, &level, mark->next, mark->next + parents);
  mark->next += parents;
  *steps += BATCH_STEPS + parents * level.layers;

  uint children = 0;
  if (!collects(launch) && lane->depth + 1 == launch->params.levels && level.links <= KEYED_LINKS) {
    for (size_t i = 0; i < listed; i++) children += popcount(lane->pending[i].untried);
    *steps += listed;
  } else {
    children = make_children(lane, &level, listed, steps);
  }
#if BY_DEPTH
  add_wide(launch->by_depth + 2 * lane->depth, children);
#endif
  const Mark fresh = {0, children};
  lane->marks[++lane->depth] = fresh;
  return children;
}

// This kernel never parks a position, so its tasks are plain subtrees, with no siblings left to try.
INLINE void load_task(Lane* lane, const Launch* launch, __global const ushort* task,
                      __global const State* toggles, __global const uint2* pieces,
                      __global const State* root) {
  const uint depth = task[TASK_DEPTH];
  copy_task(launch, lane->task, task, depth, depth);
  __global State* state = lane->states + lane->levels[depth].first_state;
  *state = *root;
  for (uint i = 0; i < depth; i++) {
    __global const BatchLevel* level = lane->levels + i;
    const uint move = task[TASK_PATH + i];
    const uint sides = turned_sides(pieces[move / 4].x, move);
    for (uint part = 0; part < PARTS; part++) state->part[part] ^= toggles[move / 4].part[part];
    for (uint exit = 0; exit < level->exits; exit++) {
      ((__global uchar*)state)[level->exit_byte[exit]] = colour_on(sides, level->exit_side[exit]);
    }
  }
  const Mark only = {0, 1};
  lane->marks[depth] = only;
  lane->depth = depth;
}

INLINE void store_board(const Lane* lane, const Launch* launch, uint depth, uint index, __global ushort* to) {
  copy_task(launch, to, lane->task, depth, depth);
  for (; depth > lane->task[TASK_DEPTH]; depth--) {
    const uint back_link = lane->back_links[lane->levels[depth].first_state + index];
    to[TASK_PATH + depth - 1] = (ushort)back_link;
    index = back_link >> 16;
  }
}

// Returns how many leaves were handed over: fewer than all if the buffer is full, or the launch's steps are
// used up.
INLINE uint hand_over_leaves(Lane* lane, const Launch* launch, uint* steps) {
  __global Mark* mark = lane->marks + lane->depth;
  const uint first = mark->next;
  if (!collects(launch)) mark->next = mark->end;
  for (; mark->next < mark->end && (mark->next == first || *steps < launch->params.steps); mark->next++) {
    __global ushort* leaf = claim_leaf(launch);
    if (leaf == 0) break;
    store_board(lane, launch, lane->depth, mark->next, leaf);
    *steps += 2 * lane->depth;
  }
  *steps += BATCH_STEPS;
  return mark->next - first;
}

// Gives idle cores half of the shallowest boards. Leaves are kept, since a count makes no back links for
// them.
INLINE void donate(Lane* lane, const Launch* launch) {
  for (uint depth = lane->task[TASK_DEPTH]; depth <= lane->depth && depth < launch->params.levels; depth++) {
    __global Mark* mark = lane->marks + depth;
    const uint count = min((mark->end - mark->next + 1) / 2, (uint)MOST_DONATED);
    for (uint i = 0; i < count; i++) store_board(lane, launch, depth, --mark->end, claim_output(launch, 1));
    if (count > 0) return;
  }
}

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void search(
    LAUNCH_ARGUMENTS, __global uchar* scratch, __global const BatchArena* arena,
    __global const BatchLevel* levels, __global const uint2* layers, __global const BatchBucket* buckets,
    __global const uint2* entries, __global const State* keeps, __global const State* changes,
    __global const State* toggles, __global const uint2* pieces, __global const State* root) {
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  __global uchar* mine = scratch + get_global_id(0) * arena->size;
  __global uint* held_depth = (__global uint*)mine;  // 0 if the lane holds no work
  Lane lane = {levels,
               layers,
               buckets,
               entries,
               keeps,
               changes,
               (__global State*)(mine + arena->states),
               (__global uint*)(mine + arena->back_links),
               (__global Pending*)(mine + arena->pending),
               (__global Mark*)(mine + arena->marks),
               (__global ushort*)(mine + arena->task),
               launch.params.restart ? 0 : *held_depth};
  uint steps = 0;
  uint batches = 0;
  ulong all_nodes = 0;
  ulong nodes = 0;  // of the current task, not yet added to its subtree's counts
  ulong leaf_count = 0;

  while (steps < launch.params.steps) {
    if (lane.depth == 0) {
      const uint ticket = take_ticket(&launch);
      if (ticket >= launch.params.tasks) {
        atomic_inc(&launch.report->idle);
        break;
      }
      load_task(&lane, &launch, task_for(&launch, ticket), toggles, pieces, root);
      steps += LOAD_STEPS_PER_LEVEL * lane.depth;
    }
    __global const Mark* mark = lane.marks + lane.depth;
    if (mark->next == mark->end) {
      steps += BATCH_STEPS;
      if (lane.depth-- > lane.task[TASK_DEPTH]) continue;
      add_counts(&launch, lane.task[TASK_SUBTREE], nodes, leaf_count);
      nodes = leaf_count = lane.depth = 0;
    } else if (lane.depth == launch.params.levels) {
      leaf_count += hand_over_leaves(&lane, &launch, &steps);
      if (mark->next < mark->end) break;
    } else {
      const uint children = expand_batch(&lane, &launch, &steps);
      nodes += children;
      all_nodes += children;
      if (++batches % BATCHES_PER_IDLE_CHECK == 0 && atomic_or(&launch.report->idle, 0) != 0) break;
    }
  }

  if (lane.depth != 0) {
    add_counts(&launch, lane.task[TASK_SUBTREE], nodes, leaf_count);
    if (atomic_or(&launch.report->taken, 0) >= launch.params.tasks) donate(&lane, &launch);
    atomic_inc(&launch.report->holding);
  }
  *held_depth = lane.depth;
  add_wide(launch.report->busy, steps);
  add_wide(launch.report->nodes, all_nodes);
  atomic_max(&launch.report->longest, steps);
  if (get_global_id(0) == 0) launch.report->serial = launch.params.serial;
  end_lane(&launch);
}
