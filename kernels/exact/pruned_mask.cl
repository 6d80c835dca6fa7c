// The mask kernel for pruned trees. Each step places a piece, and takes one step of the look-ahead for the
// square that it faces in the next line. lib/plan/look_ahead.hpp explains the rule, and pruned_mask.h the
// tables.
//
// The rate is set by the words that a step moves through local memory, and then by its instructions. So
// fields lie where they can be used without a shift.
//
// Defines, beside those of the included files: MOVES, ROWS, UNFILTERED_ROWS, NEAR_COLOURS, SET_BITS,
// LOW_BITS, BLOCK_ITEMS, FILTER_ITEMS, ROTATED_WORD, WIDE_SLOTS, LOCAL_TABLES, LOCAL_ENTRIES, ROW_COPIES.
#include "launch.cl"
#include "pruned_mask.h"

#include "buckets.cl"
#include "choices.cl"
#include "group.cl"
#include "predicated.cl"
#include "split.cl"

// Leaves are rare wherever pruning pays, and pausing is cheaper than counting.
#define PAUSES_ON_LEAF 1
#define WORDS_SHOWN (WORDS + ROTATED_WORD)
#define THIRD_SELECTOR (WORDS_SHOWN > 4)
#define SELECTOR_COPIES (ROW_COPIES == 1 ? 1 : 2 * ROW_COPIES)
#define ONWARD_ITEMS ((ROWS - UNFILTERED_ROWS) * BLOCK_ITEMS + 1)
#define MIDDLE_FIELD (255 << LEVEL_BITS)

#if LOCAL_TABLES
#define TABLE __local const
#else
#define TABLE __global const
#endif

#if LOCAL_ENTRIES
#define ENTRIES __local const
#else
#define ENTRIES __global const
#endif

#if WIDE_SLOTS
typedef uint Slot;
#else
typedef ushort Slot;
#endif

typedef struct {
  __local const uint* levels;
  TABLE uint2* selectors;  // these two point at this lane's copy
  TABLE uint4* back_planes;
  TABLE uint* third_selectors;
  TABLE uint* near_masks;
  TABLE uint* onward_masks;
  TABLE uint* filters;
  ENTRIES uint* entries;
  __local Slot* slots;  // a lane's slot i is at i * GROUP_SIZE
  __local const uint4* keyed_sides;
  __local Group* group;
  __global const uint* entry_moves;
  __global const ushort* entry_weights;
  __global const uint* replay_entries;
  __global const uint* positions;
  __global const uint* root;
  Choices choices;
  Choice here;
  uint depth;
  bool is_cut;  // the last move, which is then no node
  LaneTally tally;
} Lane;

// The moves of a row whose pieces are free. Bits that the row does not use may be set too.
INLINE uint free_moves(const Lane* lane, uint row) {
  const uint2 two = lane->selectors[row * SELECTOR_COPIES];
  const uint selectors[3] = {two.x, two.y, THIRD_SELECTOR ? lane->third_selectors[row] : 0};
  uint words[8];
#pragma unroll
  for (int i = 0; i < 8; i++) words[i] = i < WORDS ? lane->here.word[i] : rotate(lane->here.word[0], 1u);
#pragma unroll
  for (int round = 0; round < 3; round++) {
#pragma unroll
    for (int i = 0; i < 4; i++) {
      // A branch of the tree that holds no word is left out.
      const uint selector = (2 * i + 1) << round < WORDS_SHOWN ? selectors[round] : 0;
      words[i] = words[2 * i] ^ ((words[2 * i] ^ words[2 * i + 1]) & selector);
    }
  }
  return words[0];
}

// The moves of a slot's row whose onward colour is in its set. Rows that are not filtered all read item 0,
// which is all ones.
INLINE uint admitted_moves(const Lane* lane, uint row, uint slot) {
  const int first = 1 - UNFILTERED_ROWS * BLOCK_ITEMS;
  if (LOW_BITS == SET_BITS) return lane->onward_masks[max(first + (int)(slot + row), 0)];
  const int block = first + (int)row * BLOCK_ITEMS;
  const int low = slot % (1 << LOW_BITS);
  const int high = (1 << LOW_BITS) + slot % (1 << SET_BITS) / (1 << LOW_BITS);
  return lane->onward_masks[max(block + low, 0)] | lane->onward_masks[max(block + high, 0)];
}

// Those of a row's moves that the rules of this level allow.
INLINE uint filtered(const Lane* lane, uint moves, uint level, uint row) {
  return FILTER_ITEMS ? moves & lane->filters[level * LEVEL_ROWS + row % LEVEL_ROWS] : moves;
}

// Adds the back colours of these moves to a place. Unused positions have colour 15, which is in no set.
INLINE uint add_reached(uint place, uint moves, uint4 planes) {
#pragma unroll
  for (int colour = 0; colour < SET_BITS; colour++) {
    const uint of_four = moves & (colour & 4 ? planes.z : ~planes.z) & (colour & 8 ? planes.w : ~planes.w);
    const uint found = of_four & (colour & 1 ? planes.x : ~planes.x) & (colour & 2 ? planes.y : ~planes.y);
    place = add_if(found, place, 1u << (REACHED_SHIFT + colour));
  }
  return place;
}

INLINE __local Slot* target_slot(const Lane* lane, uint level) {
  const uint stride = GROUP_SIZE * sizeof(Slot);
  const uint field = level & MIDDLE_FIELD;
  const uint offset =
      stride % (1 << LEVEL_BITS) == 0 ? field * (stride >> LEVEL_BITS) : (field >> LEVEL_BITS) * stride;
  return (__local Slot*)((__local uchar*)lane->slots + offset);
}

// The row's field in a place, left unshifted, is also the byte offset of the row's entries.
INLINE uint read_entry(Lane* lane, uint position) {
  return *(ENTRIES uint*)((ENTRIES uchar*)lane->entries + (lane->here.word[PLACE] & MIDDLE_FIELD) +
                          4 * position);
}

INLINE uint piece_key(uint entry, uint position) { return entry & 255; }

INLINE void make_move(Lane* lane, uint entry, uint bit) {
  uint* here = lane->here.word;
  const uint level = lane->levels[lane->depth++];
  const uint toggled = rotate(entry & ((1u << TARGET_SHIFT) - (1u << (FLAG_SHIFT + WORDS))), entry);
#pragma unroll
  for (int i = 0; i < WORDS; i++) here[i] = xor_if(entry & 1u << (FLAG_SHIFT + i), here[i], toggled);

  const uint target_row = (level + (entry & 15 << TARGET_SHIFT)) >> TARGET_SHIFT;
  const uint for_target = (target_row << SET_BITS) + (here[PLACE] >> REACHED_SHIFT);
  *target_slot(lane, level) = for_target;
  const uint slot = lane->slots[lane->depth * GROUP_SIZE];
  const uint4 planes = lane->back_planes[target_row * ROW_COPIES];
  const uint options =
      filtered(lane, free_moves(lane, target_row), (level & MIDDLE_FIELD) >> LEVEL_BITS, target_row) &
      admitted_moves(lane, target_row, for_target);

  const uint row = slot >> SET_BITS;
  const uint matching = lane->near_masks[row * NEAR_COLOURS + (entry >> NEXT_SHIFT)];
  const uint candidates =
      filtered(lane, free_moves(lane, row), lane->depth, row) & matching & admitted_moves(lane, row, slot);
  const uint place = (level & ((1 << REACHED_SHIFT) + (1 << LEVEL_BITS) - 1)) + (row << LEVEL_BITS);
  here[PLACE] = add_reached(place, options, planes);
  here[UNTRIED] = here[PLACE] >> REACHED_SHIFT != 0 ? candidates : 0;
}

INLINE void restart(Lane* lane) {
#pragma unroll
  for (int i = 0; i < WORDS; i++) lane->here.word[i] = lane->root[i];
  lane->here.word[PLACE] = lane->depth = 0;
}

INLINE void replay(Lane* lane, uint move) {
  make_move(lane, lane->replay_entries[lane->depth * MOVES + move], 0);
}

// Nothing is left to do, since `replay` has filled in `here`.
INLINE void look_up(Lane* lane) {}

INLINE uint position_of(const Lane* lane, uint move) { return lane->positions[move]; }

INLINE uint entry_index(const Lane* lane, uint position) {
  return (lane->here.word[PLACE] & MIDDLE_FIELD) / 4 + position;
}

INLINE void begin_stretch(Lane* lane) { slide_window(&lane->choices, 0); }

INLINE bool must_pause(const Lane* lane) { return false; }

#include "mask_lane.cl"

__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void search(
    LAUNCH_ARGUMENTS, __global uint4* scratch, __global const uint* levels, __global const uint* first_slots,
    __global const uint2* selectors, __global const uint* third_selectors, __global const uint4* back_planes,
    __global const uint* near_masks, __global const uint* onward_masks, __global const uint* filters,
    __global const uint* entries, __global const uint* entry_moves, __global const uint* replay_entries,
    __global const uint* positions, __global const uint* root, __global const uint4* keyed_sides) {
  __local uint4 quads[QUADS > 0 ? QUADS * SLOTS : 1];
  __local Rest rests[RESTS > 0 ? RESTS * SLOTS : 1];
  __local Slot slots[LEVEL_ROOM * GROUP_SIZE];
  __local uint local_levels[LEVEL_ROOM];
  __local uint4 local_sides[SIDES_ROOM];
  __local Group group;
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  const uint me = get_local_id(0);
  Lane lane;
#if LOCAL_TABLES
  __local uint2 local_selectors[ROWS * SELECTOR_COPIES];
  __local uint local_third_selectors[THIRD_SELECTOR ? ROWS : 1];
  __local uint4 local_back_planes[ROWS * ROW_COPIES];
  __local uint local_near_masks[ROWS * NEAR_COLOURS];
  __local uint local_onward_masks[ONWARD_ITEMS];
  __local uint local_filters[FILTER_ITEMS ? FILTER_ITEMS : 1];
  FOR_MY_SHARE(i, ROWS * SELECTOR_COPIES) local_selectors[i] = selectors[i / SELECTOR_COPIES];
  FOR_MY_SHARE(i, THIRD_SELECTOR * ROWS) local_third_selectors[i] = third_selectors[i];
  FOR_MY_SHARE(i, ROWS * ROW_COPIES) local_back_planes[i] = back_planes[i / ROW_COPIES];
  FOR_MY_SHARE(i, ROWS * NEAR_COLOURS) local_near_masks[i] = near_masks[i];
  FOR_MY_SHARE(i, ONWARD_ITEMS) local_onward_masks[i] = onward_masks[i];
  FOR_MY_SHARE(i, FILTER_ITEMS) local_filters[i] = filters[i];
  lane.selectors = local_selectors + any_value(me % SELECTOR_COPIES);
  lane.third_selectors = local_third_selectors;
  lane.back_planes = local_back_planes + any_value(me % ROW_COPIES);
  lane.near_masks = local_near_masks;
  lane.onward_masks = local_onward_masks;
  lane.filters = local_filters;
#else
  lane.selectors = selectors;
  lane.third_selectors = third_selectors;
  lane.back_planes = back_planes;
  lane.near_masks = near_masks;
  lane.onward_masks = onward_masks;
  lane.filters = filters;
#endif
#if LOCAL_ENTRIES
  __local uint local_entries[32 * ROWS];
  FOR_MY_SHARE(i, 32 * ROWS) local_entries[i] = entries[i];
  lane.entries = local_entries;
#else
  lane.entries = entries;
#endif
  FOR_MY_SHARE(i, launch.params.levels) local_levels[i] = levels[i];
  share_sides(&lane, local_sides, keyed_sides);
  start_group(&launch, &group);

  lane.levels = local_levels;
  lane.slots = slots + (WIDE_SLOTS ? me : halfword_column(me, GROUP_SIZE));
  lane.group = &group;
  lane.entry_moves = entry_moves;
  lane.replay_entries = replay_entries;
  lane.positions = positions;
  lane.root = root;
  lane.choices.quads = quads + me;
  lane.choices.rests = rests + me;
  lane.choices.spill = scratch + get_global_id(0) * SPILL_QUADS * launch.params.levels;
  lane.choices.top = lane.choices.spilled = lane.depth = 0;
  for (uint level = 0; level <= launch.params.levels; level++)
    lane.slots[level * GROUP_SIZE] = first_slots[level];

  barrier(CLK_LOCAL_MEM_FENCE);
  run_lane(&lane, &launch, &group);
  barrier(CLK_LOCAL_MEM_FENCE);
  report_group(&launch, &group);
}
