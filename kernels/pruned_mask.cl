// The mask kernel for pruned trees. Each step places a piece, and takes one step of the look-ahead for the
// square that it faces in the next line. lib/plan/look_ahead.hpp explains the rule, and pruned_mask.h the
// tables.
//
// Defines, beside those of the included files: LEVELS, MOVES, ROWS, UNFILTERED_ROWS, NEAR_COLOURS, SET_BITS,
// LOW_BITS, BLOCK_ITEMS, SLOT_ROOM, LOCAL_TABLES, ROW_COPIES, NEAR_COPIES.
#include "launch.cl"

#include "buckets.cl"
#include "choices.cl"
#include "group.cl"
#include "pruned_mask.h"
#include "split.cl"

#if LOCAL_TABLES
#define TABLE __local const
#else
#define TABLE __global const
#endif

#define THIRD_SELECTOR (WORDS > 4)
#define SELECTOR_COPIES (ROW_COPIES == 1 ? 1 : 2 * ROW_COPIES)
#define ONWARD_ITEMS ((ROWS - UNFILTERED_ROWS + 1) * BLOCK_ITEMS)

// A choice's place is the colours reached << REACHED_SHIFT | its row << LEVEL_BITS | its level.
enum { REACHED_SHIFT = 16 };

typedef struct {
  __local const uint* levels;
  TABLE uint2* selectors;  // these three point at this lane's copy
  TABLE uint4* back_planes;
  TABLE uint* near_masks;
  TABLE uint* third_selectors;
  TABLE uint* onward_masks;
  TABLE uint* entries;
  __local ushort* slots;  // a lane's slot i is at i * GROUP_SIZE
  __local Group* group;
  __global const uint* entry_moves;
  __global const uint* replay_entries;
  __global const uint* positions;
  __global const uint* root;
  Choices choices;
  Choice here;
  uint depth;
} Lane;

INLINE uint byte_at(uint word, uint index) { return word >> 8 * index & 255; }

// Bits beyond the row's moves may be set too.
INLINE uint free_moves(const Lane* lane, uint row) {
  const uint2 two = lane->selectors[row * SELECTOR_COPIES];
  const uint selectors[3] = {two.x, two.y, THIRD_SELECTOR ? lane->third_selectors[row] : 0};
  uint words[8];
#pragma unroll
  for (int i = 0; i < WORDS; i++) words[i] = lane->here.word[i];
#pragma unroll
  for (int round = 0; round < 3; round++) {
#pragma unroll
    for (int i = 0; i + (1 << round) < WORDS; i += 2 << round)
      words[i] = (words[i] & ~selectors[round]) | (words[i + (1 << round)] & selectors[round]);
  }
  return words[0];
}

INLINE uint moves_showing(const Lane* lane, uint row, uint onward_colours) {
  TABLE uint* block = lane->onward_masks + (max(row, UNFILTERED_ROWS - 1u) - (UNFILTERED_ROWS - 1)) * BLOCK_ITEMS;
  if (LOW_BITS == SET_BITS) return block[onward_colours];
  return block[onward_colours % (1 << LOW_BITS)] | block[(1 << LOW_BITS) + (onward_colours >> LOW_BITS)];
}

// Positions without a move have colour 15, which is in no set.
INLINE uint add_back_colours(const Lane* lane, uint row, uint moves, uint colours) {
  const uint4 planes = lane->back_planes[row * ROW_COPIES];
#pragma unroll
  for (int colour = 0; colour < SET_BITS; colour++) {
    const uint of_four = moves & (colour & 4 ? planes.z : ~planes.z) & (colour & 8 ? planes.w : ~planes.w);
    const uint found = of_four & (colour & 1 ? planes.x : ~planes.x) & (colour & 2 ? planes.y : ~planes.y);
    if (found != 0) colours += 1 << colour;
  }
  return colours;
}

INLINE uint first_entry(const Lane* lane) { return 32 * byte_at(lane->here.word[PLACE], 1); }

INLINE uint read_entry(Lane* lane, uint position) { return lane->entries[first_entry(lane) + position]; }

INLINE void make_move(Lane* lane, uint entry, uint bit) {
  uint* here = lane->here.word;
  const uint level = lane->levels[lane->depth++];
  const uint toggled = rotate(entry & ((1u << TOGGLE_BITS) - 1) << TOGGLE_SHIFT, entry);
#pragma unroll
  for (int i = 0; i < WORDS; i++) {
    if (WORDS == 1 || (entry & 1u << (FLAG_SHIFT + i)) != 0) here[i] ^= toggled;
  }

  const uint allowed = here[PLACE] >> REACHED_SHIFT;
  const uint colour = entry & 15u << COLOUR_SHIFT;
  lane->slots[byte_at(level, 0) * GROUP_SIZE] = colour | allowed;
  const uint target_row = byte_at(level, 2) + (colour >> COLOUR_SHIFT);
  const uint options = free_moves(lane, target_row) & moves_showing(lane, target_row, allowed);
  // A level without a target always reaches something.
  const uint reached = add_back_colours(lane, target_row, options, target_row == 0);

  const uint slot = lane->slots[byte_at(level, 1) * GROUP_SIZE];
  const uint row = byte_at(level, 3) + (slot >> COLOUR_SHIFT);
  const uint matching = lane->near_masks[(row * NEAR_COLOURS + (entry >> NEXT_SHIFT)) * NEAR_COPIES];
  const uint candidates = free_moves(lane, row) & matching & moves_showing(lane, row, slot % (1 << COLOUR_SHIFT));
  here[UNTRIED] = reached != 0 ? candidates : 0;
  here[PLACE] = (reached << REACHED_SHIFT) + (row << LEVEL_BITS) + lane->depth;
}

INLINE void restart(Lane* lane) {
#pragma unroll
  for (int i = 0; i < WORDS; i++) lane->here.word[i] = lane->root[i];
  lane->here.word[PLACE] = lane->depth = 0;
}

INLINE void replay(Lane* lane, uint move) { make_move(lane, lane->replay_entries[lane->depth * MOVES + move], 0); }

// `replay` has done it already.
INLINE void look_up(Lane* lane) {}

INLINE uint position_of(const Lane* lane, uint move) { return lane->positions[move]; }

INLINE uint move_at(const Lane* lane, uint position) { return lane->entry_moves[first_entry(lane) + position]; }

INLINE void begin_stretch(Lane* lane) { slide_window(&lane->choices, 0); }

INLINE bool must_pause(const Lane* lane) { return false; }

#include "mask_lane.cl"

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void search(
    LAUNCH_ARGUMENTS, __global uint4* scratch, __global const uint* levels, __global const uint2* selectors,
    __global const uint* third_selectors, __global const uint4* back_planes, __global const uint* near_masks,
    __global const uint* onward_masks, __global const uint* entries, __global const uint* entry_moves,
    __global const uint* replay_entries, __global const uint* positions, __global const uint* root) {
  __local uint4 quads[QUADS > 0 ? QUADS * SLOTS : 1];
  __local uint singles[SINGLES > 0 ? SINGLES * SLOTS : 1];
  __local ushort slots[SLOT_ROOM * GROUP_SIZE];
  __local uint local_levels[LEVEL_ROOM];
  __local Group group;
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  const uint me = get_local_id(0);
  Lane lane;
#if LOCAL_TABLES
  __local uint2 local_selectors[ROWS * SELECTOR_COPIES];
  __local uint local_third_selectors[THIRD_SELECTOR ? ROWS : 1];
  __local uint4 local_back_planes[ROWS * ROW_COPIES];
  __local uint local_near_masks[ROWS * NEAR_COLOURS * NEAR_COPIES];
  __local uint local_onward_masks[ONWARD_ITEMS];
  __local uint local_entries[32 * ROWS];
  FOR_MY_SHARE(i, ROWS * SELECTOR_COPIES) local_selectors[i] = selectors[i / SELECTOR_COPIES];
  FOR_MY_SHARE(i, THIRD_SELECTOR * ROWS) local_third_selectors[i] = third_selectors[i];
  FOR_MY_SHARE(i, ROWS * ROW_COPIES) local_back_planes[i] = back_planes[i / ROW_COPIES];
  FOR_MY_SHARE(i, ROWS * NEAR_COLOURS * NEAR_COPIES) local_near_masks[i] = near_masks[i / NEAR_COPIES];
  FOR_MY_SHARE(i, ONWARD_ITEMS) local_onward_masks[i] = onward_masks[i];
  FOR_MY_SHARE(i, 32 * ROWS) local_entries[i] = entries[i];
  lane.selectors = local_selectors + me % SELECTOR_COPIES;
  lane.third_selectors = local_third_selectors;
  lane.back_planes = local_back_planes + me % ROW_COPIES;
  lane.near_masks = local_near_masks + me % NEAR_COPIES;
  lane.onward_masks = local_onward_masks;
  lane.entries = local_entries;
#else
  lane.selectors = selectors;
  lane.third_selectors = third_selectors;
  lane.back_planes = back_planes;
  lane.near_masks = near_masks;
  lane.onward_masks = onward_masks;
  lane.entries = entries;
#endif
  FOR_MY_SHARE(i, launch.params.levels) local_levels[i] = levels[i];
  start_group(&launch, &group);

  lane.levels = local_levels;
  lane.slots = slots + halfword_column(me);
  lane.group = &group;
  lane.entry_moves = entry_moves;
  lane.replay_entries = replay_entries;
  lane.positions = positions;
  lane.root = root;
  lane.choices.quads = quads + me;
  lane.choices.singles = singles + me;
  lane.choices.spill = scratch + get_global_id(0) * SPILL_QUADS * launch.params.levels;
  lane.choices.top = lane.choices.spilled = lane.depth = 0;
  lane.slots[0] = 0;

  barrier(CLK_LOCAL_MEM_FENCE);
  run_lane(&lane, &launch, &group);
  barrier(CLK_LOCAL_MEM_FENCE);
  report_group(&launch, &group);
}
