// The batch kernel for pruned trees. lib/plan/look_ahead.hpp explains the rule, and pruned_batch.h the
// tables.
//
// The free pieces are a vector with a word for each colour, so a step of the look-ahead is one AND and one
// comparison for all the colours together. As in batch.cl, no branch depends on the puzzle.
//
// Defines, beside those of the included files: FREE_WORDS, BOARD_WORDS, MOVES, FILTERS.
#include "launch.cl"

#include "batch_arena.h"
#include "batch_cuts.cl"
#include "buckets.cl"
#include "pruned_batch.h"
#include "split.cl"

#define FREE_PARTS (FREE_WORDS / 8)
#define PARTS (BOARD_WORDS / 8)

typedef struct {
  uint8 part[PARTS];
} Board;

typedef struct {
  __global const PrunedBatchLevel* levels;
  __global const uint8* rows;
  __global const BoardMove* moves;
  __global const uint8* toggles;
  __global const uint* replays;
  __global const Board* root;
  __global Board* boards;
  __global PendingParent* pending;
  __global Mark* marks;
  __global uint4* free_sides;  // for each board, with CUTS
  __global ushort* task;       // a copy of the one being searched
  uint depth;                  // 0 if there is no work: tasks are never shallower than 1
} Lane;

// These count in bytes, since Mesa 22 miscompiles arithmetic on a pointer that was cast to a struct.
INLINE __global BoardHead* head_of(__global const Board* board) {
  return (__global BoardHead*)((__global uchar*)board + 4 * FREE_WORDS);
}
INLINE __global ushort* slots_of(__global const Board* board) {
  return (__global ushort*)((__global uchar*)board + 4 * FREE_WORDS + sizeof(BoardHead));
}

// A bit for each word that is zero.
INLINE uint zero_words(uint8 words) {
  const int8 is_zero = words == 0;
#ifdef __AVX__
  return __builtin_ia32_movmskps256(as_float8(is_zero));
#else
  // The multiplication adds up the eight bytes.
  return as_ulong(convert_char8(is_zero) & (char8)(1, 2, 4, 8, 16, 32, 64, -128)) * 0x0101010101010101UL >>
         56;
#endif
}

// What the moves of one level share.
typedef struct {
  __global const BoardMove* moves;
  __global const uint8* toggles;
  __global const uint8* target_rows;
  __global const uint8* target_filter;
  size_t place;
  uint passed_on;
} LevelMoves;

INLINE void open_moves(LevelMoves* open, const Lane* lane, __global const PrunedBatchLevel* level) {
  open->moves = lane->moves + level->first_move;
  open->toggles = lane->toggles + level->first_move * FREE_PARTS;
  open->target_rows = lane->rows + level->target_rows * FREE_PARTS;
  open->target_filter = lane->rows + level->target_filter * FREE_PARTS;
  open->place = level->place;
  open->passed_on = level->passed_on;
}

// The child may be the parent itself.
INLINE void make_child(__global Board* child, __global const Board* parent, const LevelMoves* level,
                       size_t index) {
  __global const BoardMove* move = level->moves + index;
  const size_t slot = move->slot | (head_of(parent)->ruled_out & level->passed_on);
  const ushort2 move_and_key = *(__global const ushort2*)move;
  uint ruled_out = 0;
#pragma unroll
  for (uint i = 0; i < FREE_PARTS; i++) {
    const uint8 free = parent->part[i] ^ level->toggles[index * FREE_PARTS + i];
    child->part[i] = free;
    const uint8 options = free & level->target_rows[slot * FREE_PARTS + i];
    ruled_out |= zero_words(FILTERS ? options & level->target_filter[i] : options) << 8 * i;
  }
#pragma unroll
  for (uint i = FREE_PARTS; i < PARTS; i++) child->part[i] = parent->part[i];
  *(__global ushort2*)head_of(child) = move_and_key;
  head_of(child)->ruled_out = ruled_out;
  slots_of(child)[level->place] = slot;
}

// Lists the parents that have a candidate, and returns their number. Most squares meet the square before on
// an inner colour, whose sides fill a word of their own, so that case is compiled apart.
INLINE size_t find_candidates(const Lane* lane, __global const PrunedBatchLevel* level, size_t first,
                              size_t end, bool has_inner_key) {
  __global Board* parents = lane->boards + level->first_state;
  __global const uint* rows = (__global const uint*)(lane->rows + level->rows * FREE_PARTS);
  __global const uint* filter = (__global const uint*)(lane->rows + level->filter * FREE_PARTS);
  __global PendingParent* pending = lane->pending;
  const size_t place = level->place;
  const uint slot_mask = has_inner_key ? ~0u : level->slot_mask;
  const uint shift = level->shift;
  const bool keyed_by_source = level->keyed_by_source;
  size_t listed = 0;
  for (size_t parent = first; parent < end; parent++) {
    __global BoardHead* head = head_of(parents + parent);
    const size_t slot = slots_of(parents + parent)[place] & slot_mask;
    size_t word = head->key;
    // All ones, unless every colour is ruled out. A comparison would be compiled to a branch.
    uint candidates = ((head->ruled_out + 1u) >> FREE_WORDS) - 1;
    if (!has_inner_key) {
      const size_t colour = keyed_by_source ? slot >> shift : word;
      head->key = word = level->key_words[colour];
      candidates &= level->key_masks[colour];
    }
    candidates &= ((__global const uint*)(parents + parent))[word] & rows[slot * FREE_WORDS + word];
    if (FILTERS) candidates &= filter[word];
    pending[listed].untried = candidates;
    pending[listed].parent = parent;
    listed += candidates != 0;
  }
  return listed;
}

INLINE uint lowest_bit(uint bits) { return popcount(~bits & (bits - 1)); }

// Each listed parent makes one child a round, and stays on the list while it has candidates left.
INLINE size_t make_children(const Lane* lane, const Launch* launch, __global const PrunedBatchLevel* level,
                            size_t listed, uint* steps) {
  LevelMoves moves;
  open_moves(&moves, lane, level);
  __global const Board* parents = lane->boards + level[0].first_state;
  __global Board* children = lane->boards + level[1].first_state;
  __global PendingParent* pending = lane->pending;
  BatchCut cut;
  open_cut(&cut, launch, lane->free_sides, lane->depth, level[0].first_state, level[1].first_state, *steps);
  size_t made = 0;
  while (listed > 0) {
    size_t kept = 0;
    for (size_t i = 0; i < listed; i++) {
      const uint untried = pending[i].untried;
      const size_t parent = pending[i].parent;
      const size_t index = 32 * head_of(parents + parent)->key + lowest_bit(untried);
      if (CUTS) {
        head_of(children + made)->move = index;
      } else {
        make_child(children + made, parents + parent, &moves, index);
      }
      head_of(children + made)->parent = parent;
      made += keeps_child(&cut, parent, made, moves.moves[index].move);
      pending[kept].untried = untried & (untried - 1);
      pending[kept].parent = parent;
      kept += (untried & (untried - 1)) != 0;
    }
    *steps += listed + 1;
    listed = kept;
  }
  // With cuts, a child has only its parent and the index of its move so far. Making the boards in a loop of
  // their own is quicker, since their addresses then need not wait for the merits.
  for (size_t i = 0; CUTS && i < made; i++) {
    const size_t parent = head_of(children + i)->parent;
    make_child(children + i, parents + parent, &moves, head_of(children + i)->move);
    head_of(children + i)->parent = parent;
  }
  return made;
}

INLINE uint expand_batch(Lane* lane, const Launch* launch, uint* steps) {
  __global const PrunedBatchLevel* level = lane->levels + lane->depth;
  __global Mark* mark = lane->marks + lane->depth;
  const uint first = mark->next;
  const uint end = mark->next = min(first + level->batch, mark->end);
  *steps += BATCH_STEPS + end - first;
  const size_t listed = level->has_inner_key ? find_candidates(lane, level, first, end, true)
                                             : find_candidates(lane, level, first, end, false);
  return make_children(lane, launch, level, listed, steps);
}

INLINE void load_board(Lane* lane, __global const ushort* path, uint depth) {
  __global Board* board = lane->boards + lane->levels[depth].first_state;
  for (uint i = 0; i < depth; i++) {
    LevelMoves moves;
    open_moves(&moves, lane, lane->levels + i);
    make_child(board, i == 0 ? lane->root : board, &moves, lane->replays[i * MOVES + path[i]]);
  }
}

INLINE uint back_link(const Lane* lane, uint depth, uint index) {
  __global const BoardHead* head = head_of(lane->boards + lane->levels[depth].first_state + index);
  return (uint)head->parent << 16 | head->move;
}

#include "batch_lane.cl"

__kernel __attribute__((reqd_work_group_size(1, 1, 1))) void search(
    LAUNCH_ARGUMENTS, __global uchar* scratch, __global const BatchArena* arena,
    __global const PrunedBatchLevel* levels, __global const uint8* rows, __global const BoardMove* moves,
    __global const uint8* toggles, __global const uint* replays, __global const Board* root) {
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  __global uchar* mine = scratch + get_global_id(0) * arena->size;
  Lane lane = {levels,
               rows,
               moves,
               toggles,
               replays,
               root,
               (__global Board*)(mine + arena->states),
               (__global PendingParent*)(mine + arena->pending),
               0,
               0,
               0,
               0};
  run_lane(&lane, &launch, mine, arena);
}
