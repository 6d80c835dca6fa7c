// The batch kernel for pruned trees. lib/plan/look_ahead.hpp explains the rule, and pruned_batch.h the tables.
//
// The free pieces are a vector with a word for each colour, so a step of the look-ahead is one AND and one
// comparison for all the colours together. A child's candidates are found as it is made, and a child without
// any is counted and overwritten. No branch depends on the puzzle.
//
// Defines, beside those of the included files: FREE_WORDS, BOARD_WORDS, MOVES.
#include "launch.cl"

#include "batch_arena.h"
#include "buckets.cl"
#include "pruned_batch.h"
#include "split.cl"

#define FREE_PARTS (FREE_WORDS / 8)
#define PARTS (BOARD_WORDS / 8)
#define NO_COLOUR_REACHED ((1u << FREE_WORDS) - 1)

typedef struct {
  uint8 part[PARTS];
} Board;

typedef struct {
  __global const PrunedBatchLevel* levels;
  __global const uint8* rows;
  __global const Board* changes;
  __global const Board* keeps;
  __global const uint* replays;
  __global const Board* root;
  __global Board* boards;
  __global uint* pending;  // offsets of parents with candidates left
  __global Mark* marks;
  __global ushort* task;  // a copy of the one being searched
  uint depth;             // 0 if there is no work: tasks are never shallower than 1
} Lane;

// A level's tables, held in registers.
typedef struct {
  Board keep;
  __global const uint8* target_rows;
  __global const uint* next_rows;
  __global const PrunedBatchLevel* facts;
  size_t place;
  size_t next_place;
} Level;

INLINE __global BoardHead* head_of(__global const Board* board) {
  return (__global BoardHead*)(board->part + FREE_PARTS);
}
INLINE __global ushort* slots_of(__global const Board* board) { return (__global ushort*)(head_of(board) + 1); }

// A bit for each word that is zero.
INLINE uint zero_words(uint8 words) {
  const int8 is_zero = words == 0;
#ifdef __AVX__
  return __builtin_ia32_movmskps256(as_float8(is_zero));
#else
  // The multiplication adds up the eight bytes.
  return as_ulong(convert_char8(is_zero) & (char8)(1, 2, 4, 8, 16, 32, 64, -128)) * 0x0101010101010101UL >> 56;
#endif
}

INLINE void open_level(Level* level, const Lane* lane, uint depth) {
#pragma unroll
  for (uint i = FREE_PARTS; i < PARTS; i++) level->keep.part[i] = lane->keeps[depth].part[i];
  level->facts = lane->levels + depth;
  level->target_rows = lane->rows + level->facts->target_rows * FREE_PARTS;
  level->next_rows = (__global const uint*)(lane->rows + level->facts->next_rows * FREE_PARTS);
  level->place = level->facts->place;
  level->next_place = level->facts->next_place;
}

// Returns its candidates. The child may be the parent itself.
INLINE uint make_child(__global Board* child, __global const Board* parent, __global const Board* change,
                       const Level* level, bool keyed_by_source) {
  uint8 parts[PARTS];
#pragma unroll
  for (uint i = 0; i < PARTS; i++)
    parts[i] = (i < FREE_PARTS ? parent->part[i] : parent->part[i] & level->keep.part[i]) ^ change->part[i];
#pragma unroll
  for (uint i = 0; i < PARTS; i++) child->part[i] = parts[i];

  __global const uint8* options = level->target_rows + (size_t)slots_of(child)[level->place] * FREE_PARTS;
  uint ruled_out = 0;
#pragma unroll
  for (uint i = 0; i < FREE_PARTS; i++) ruled_out |= zero_words(parts[i] & options[i]) << 8 * i;

  const size_t slot = slots_of(child)[level->next_place];
  const size_t word =
      keyed_by_source ? level->facts->source_words[slot >> level->facts->next_shift] : head_of(change)->word;
  uint candidates = ((__global const uint*)child)[word] & level->next_rows[slot * FREE_WORDS + word];
  if (keyed_by_source) {
    head_of(child)->word = word;
  } else {
    candidates &= head_of(change)->untried;
  }
  candidates &= -(uint)(ruled_out != NO_COLOUR_REACHED);
  head_of(child)->untried = candidates;
  slots_of(child)[level->next_place] = ruled_out;
  return candidates;
}

INLINE uint lowest_bit(uint bits) { return popcount(~bits & (bits - 1)); }

// Each listed parent makes one child a round, and stays on the list while it has candidates left.
INLINE Expansion make_children(const Lane* lane, size_t listed, bool keyed_by_source, bool keeps_all, uint* steps) {
  Level level;
  open_level(&level, lane, lane->depth);
  __global uchar* parents = (__global uchar*)(lane->boards + level.facts[0].first_state);
  __global Board* children = lane->boards + level.facts[1].first_state;
  __global const Board* changes = lane->changes + level.facts->first_change;
  __global uint* pending = lane->pending;
  __global Board* child = children;
  uint nodes = 0;
  while (listed > 0) {
    size_t kept = 0;
    for (size_t i = 0; i < listed; i++) {
      const uint offset = pending[i];
      __global Board* parent = (__global Board*)(parents + offset);
      const uint untried = head_of(parent)->untried;
      __global const Board* change = changes + 32 * (size_t)head_of(parent)->word + lowest_bit(untried);
      const uint candidates = make_child(child, parent, change, &level, keyed_by_source);
      head_of(child)->parent = offset;
      child += keeps_all || candidates != 0;

      head_of(parent)->untried = untried & (untried - 1);
      pending[kept] = offset;
      kept += (untried & (untried - 1)) != 0;
    }
    nodes += listed;
    *steps += listed + 1;
    listed = kept;
  }
  const Expansion made = {nodes, child - children};
  return made;
}

INLINE Expansion expand_batch(Lane* lane, const Launch* launch, uint* steps) {
  __global const PrunedBatchLevel* level = lane->levels + lane->depth;
  __global Mark* mark = lane->marks + lane->depth;
  const uint first = mark->next;
  uint parents = min(level->batch, mark->end - first);
  mark->next += parents;
  *steps += BATCH_STEPS + parents;
  // Only the first board of a task can be without candidates.
  if (head_of(lane->boards + level->first_state + first)->untried == 0) parents = 0;
  __global uint* pending = lane->pending;
  for (uint i = 0; i < parents; i++) pending[i] = (first + i) * sizeof(Board);

  // Each call is compiled for its own constants.
  if (lane->depth + 1 == launch->params.levels) return make_children(lane, parents, false, true, steps);
  if (level->keyed_by_source) return make_children(lane, parents, true, false, steps);
  return make_children(lane, parents, false, false, steps);
}

INLINE void load_board(Lane* lane, __global const ushort* path, uint depth) {
  __global Board* board = lane->boards + lane->levels[depth].first_state;
  for (uint i = 0; i < depth; i++) {
    Level level;
    open_level(&level, lane, i);
    make_child(board, i == 0 ? lane->root : board, lane->changes + lane->replays[i * MOVES + path[i]], &level,
               level.facts->keyed_by_source);
  }
}

INLINE uint back_link(const Lane* lane, uint depth, uint index) {
  __global const BoardHead* head = head_of(lane->boards + lane->levels[depth].first_state + index);
  return head->parent / sizeof(Board) << 16 | head->move;
}

#include "batch_lane.cl"

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void search(
    LAUNCH_ARGUMENTS, __global uchar* scratch, __global const BatchArena* arena,
    __global const PrunedBatchLevel* levels, __global const uint8* rows, __global const Board* changes,
    __global const Board* keeps, __global const uint* replays, __global const Board* root) {
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  __global uchar* mine = scratch + get_global_id(0) * arena->size;
  Lane lane = {levels, rows, changes, keeps, replays, root, (__global Board*)(mine + arena->states),
               (__global uint*)(mine + arena->pending), 0, 0, 0};
  run_lane(&lane, &launch, mine, arena);
}
