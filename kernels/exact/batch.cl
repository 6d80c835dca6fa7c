// The batch kernel, for CPUs. Its inner loops always store, and advance the output only if the result counts,
// so no branch depends on the puzzle. lib/exact/batch/batch_kernel.cpp builds its tables.
//
// A board is one vector: a bit for each free piece, then a byte for each colour that a later square will
// meet. A bucket is a 64-bit mask over one word of free pieces. A level whose pieces span several words has a
// layer of buckets for each.
//
// Defines, beside those of the included files: STATE_WORDS, MOST_LINKS.
#include "launch.cl"

#include "batch.h"
#include "batch_arena.h"
#include "batch_cuts.cl"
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
  __global const State* toggles;
  __global const uint2* pieces;
  __global const State* root;
  __global State* states;
  __global uint* back_links;  // for each board, parent << 16 | move
  __global Pending* pending;
  __global Mark* marks;
  __global uint4* free_sides;  // for each board, with CUTS
  __global ushort* task;       // a copy of the one being searched
  uint depth;                  // 0 if there is no work: tasks are never shallower than 1
} Lane;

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
// A child that is a leaf gets no board, only its link to its parent.
INLINE size_t make_children(const Lane* lane, const Launch* launch, const BatchLevel* level, size_t listed,
                            bool are_leaves, uint* steps) {
  __global const State* parents = lane->states + level->first_state;
  const uint first_child = lane->levels[lane->depth + 1].first_state;
  __global State* children = lane->states + first_child;
  __global uint* back_links = lane->back_links + first_child;
  __global const State* changes = lane->changes + level->change_offset;
  const State keep = lane->keeps[lane->depth];
  BatchCut cut;
  open_cut(&cut, launch, lane->free_sides, lane->depth, level->first_state, first_child, *steps);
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

      if (!are_leaves) make_child(children + made, parents + next.parent, &keep, changes + index);
      back_links[made] = next.parent << 16 | entry.x;
      made += fits_other_links(parents + next.parent, level, entry.y) &
              keeps_child(&cut, next.parent, made, entry.x);
    }
    *steps += listed + 1;
    listed = kept;
  }
  return made;
}

INLINE uint expand_batch(Lane* lane, const Launch* launch, uint* steps) {
  const BatchLevel level = lane->levels[lane->depth];
  __global Mark* mark = lane->marks + lane->depth;
  const uint parents = min(level.batch, mark->end - mark->next);
  const size_t listed = find_candidates(lane, &level, mark->next, mark->next + parents);
  mark->next += parents;
  *steps += BATCH_STEPS + parents * level.layers;

  uint children = 0;
  if (lane->depth + 1 < launch->params.levels) {
    children = make_children(lane, launch, &level, listed, false, steps);
  } else if (!TALLY && !collects(launch) && level.links <= KEYED_LINKS) {
    for (size_t i = 0; i < listed; i++) children += popcount(lane->pending[i].untried);
    *steps += listed;
  } else {
    children = make_children(lane, launch, &level, listed, true, steps);
  }
  return children;
}

INLINE void load_board(Lane* lane, __global const ushort* path, uint depth) {
  __global State* state = lane->states + lane->levels[depth].first_state;
  *state = *lane->root;
  for (uint i = 0; i < depth; i++) {
    __global const BatchLevel* level = lane->levels + i;
    const uint move = path[i];
    const uint sides = turned_sides(lane->pieces[move / 4].x, move);
    for (uint part = 0; part < PARTS; part++) state->part[part] ^= lane->toggles[move / 4].part[part];
    for (uint exit = 0; exit < level->exits; exit++) {
      ((__global uchar*)state)[level->exit_byte[exit]] = colour_on(sides, level->exit_side[exit]);
    }
  }
}

INLINE uint back_link(const Lane* lane, uint depth, uint index) {
  return lane->back_links[lane->levels[depth].first_state + index];
}

#include "batch_lane.cl"

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void search(
    LAUNCH_ARGUMENTS, __global uchar* scratch, __global const BatchArena* arena,
    __global const BatchLevel* levels, __global const uint2* layers, __global const BatchBucket* buckets,
    __global const uint2* entries, __global const State* keeps, __global const State* changes,
    __global const State* toggles, __global const uint2* pieces, __global const State* root) {
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  __global uchar* mine = scratch + get_global_id(0) * arena->size;
  Lane lane = {levels,
               layers,
               buckets,
               entries,
               keeps,
               changes,
               toggles,
               pieces,
               root,
               (__global State*)(mine + arena->states),
               (__global uint*)(mine + arena->back_links),
               (__global Pending*)(mine + arena->pending),
               0,
               0,
               0,
               0};
  run_lane(&lane, &launch, mine, arena);
}
