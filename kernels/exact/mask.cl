// The mask kernel places one piece in every step, with no loop over candidates and none for backtracking.
// mask.h describes its tables.
//
// The free pieces are bits in WORDS registers. Pieces of one bucket never share a bit position, so a bucket
// is a 32-bit mask, with selectors that say which word each position comes from.
//
// It needs a scan-line order: a square meets at most the one before it (the near colour) and one earlier
// square (the far colour).
//
// Defines, beside those of the included files: FAR_SPAN, WINDOW_LEVELS, LOCAL_TABLES
// with RECORD_ROOM, RECORD_COPIES, ENTRY_ROOM and ENTRY_COPIES, and FILTERS with FILTER_ROOM, which is 0 if
// they stay in global memory.
#include "launch.cl"
#include "mask.h"

#include "buckets.cl"
#include "choices.cl"
#include "far_colours.cl"
#include "group.cl"
#include "split.cl"

// Word number WORDS stands for "no piece here", so eight words or more take a fourth selector.
#define FOURTH_SELECTOR (WORDS >= 8)

#define PAUSES_ON_LEAF COLLECT

#if LOCAL_TABLES
#define TABLE __local const
#else
#define TABLE __global const
#endif

#if FILTER_ROOM
#define FILTER __local const
#else
#define FILTER __global const
#endif

typedef struct {
  __local const uint* levels;
  TABLE uint4* records;  // these three point at this lane's copy
  TABLE uint* fourth_selectors;
  TABLE uint* entries;
  __local const int* filter_offsets;
  FILTER uint* filters;
  __local const uint4* keyed_sides;
  __local Group* group;
  __global const uint* entry_moves;
  __global const ushort* entry_weights;
  __global const uint4* moves;
  __global const uint* exits;
  __global const uint* root;
  uint colours;
  FarColours far;
  Choices choices;
  Choice here;  // its free pieces are always current; the rest is filled in by `look_up`
  uint depth;
  bool is_cut;  // the last move, which is then no node
  uint key;
  LaneTally tally;
} Lane;

// Levels with no rule all read the first filter, so that their lanes do not collide in memory banks.
INLINE uint allowed_positions(const Lane* lane) {
  return FILTERS ? lane->filters[max(lane->filter_offsets[lane->depth] + (int)lane->key, 0)] : ~0u;
}

INLINE void look_up(Lane* lane) {
  const uint4 record = lane->records[lane->key * RECORD_COPIES];
  const uint selectors[4] = {record.x, record.y, record.z,
                             FOURTH_SELECTOR ? lane->fourth_selectors[lane->key] : 0};
  // A tree of bitwise selections. The compiler drops the branches that are all zero.
  uint words[16];
#pragma unroll
  for (int i = 0; i < 16; i++) words[i] = i < WORDS ? lane->here.word[i] : 0;
#pragma unroll
  for (int round = 0; round < 4; round++) {
    if (1 << round > WORDS) continue;
#pragma unroll
    for (int i = 0; i < 8; i++)
      words[i] = (words[2 * i] & ~selectors[round]) | (words[2 * i + 1] & selectors[round]);
  }
  lane->here.word[UNTRIED] = words[0] & allowed_positions(lane);
  lane->here.word[PLACE] = record.w | lane->depth;
}

// The next level's key without its near colour. That part does not depend on the move, so it is fetched
// early.
INLINE uint far_key(const Lane* lane) {
  const uint next = lane->levels[lane->depth + 1];
  return (next & ((1u << RECORD_BITS) - 1)) + lane->colours * lane->far.bytes[next >> RECORD_BITS];
}

INLINE void toggle(Lane* lane, uint bits, uint word_flags) {
#pragma unroll
  for (int i = 0; i < WORDS; i++) {
    if (WORDS == 1 || (word_flags & 1u << (WORD_SHIFT + i)) != 0) lane->here.word[i] ^= bits;
  }
}

INLINE void replay(Lane* lane, uint move) {
  const uint4 facts = lane->moves[move];
  const uint exits = lane->exits[lane->depth];
  const ulong sides = facts.w;
  lane->key = far_key(lane) + (uchar)(sides >> 8 * (exits & 255));
  toggle(lane, facts.x, facts.y);
  if (FAR_RING && lane->depth == end_of_ring(&lane->far)) move_ring(&lane->far, lane->far.first + 4);
  lane->far.bytes[far_offset(lane->depth++)] = (uchar)(sides >> 8 * (exits >> 8));
}

INLINE void restart(Lane* lane) {
#pragma unroll
  for (int i = 0; i < WORDS; i++) lane->here.word[i] = lane->root[i];
  lane->depth = lane->far.first = 0;
}

INLINE uint position_of(const Lane* lane, uint move) { return lane->moves[move].z; }

// A choice's place is its first entry << LEVEL_BITS | its level.
INLINE uint entry_index(const Lane* lane, uint position) {
  return (lane->here.word[PLACE] >> LEVEL_BITS) + position;
}

INLINE uint read_entry(Lane* lane, uint position) {
  const uint entry = lane->entries[entry_index(lane, position) * ENTRY_COPIES];
  lane->key = far_key(lane) + (entry >> 24);
  return entry;
}

INLINE uint piece_key(uint entry, uint position) {
  return 32 * (31 - WORD_SHIFT - clz(entry & 0xFFFF)) + position;
}

INLINE void make_move(Lane* lane, uint entry, uint bit) {
  toggle(lane, bit | rotate(1u, entry), entry);
  lane->far.bytes[far_offset(lane->depth++)] = (uchar)(entry >> 16);
  look_up(lane);
}

// A step at some level reads a far colour up to FAR_SPAN levels back, so the ring must reach that far beyond
// the window's oldest choice. To leave the ring room for new levels, the window keeps to the last
// WINDOW_LEVELS.
INLINE void slide_window_and_ring(Lane* lane) {
  Choices* choices = &lane->choices;
  uint next_level = lane->depth;
  if (lane->here.word[UNTRIED] == 0 && count_choices(choices) > 0) {
    Choice newest;
    read_choice(choices, count_choices(choices) - 1, &newest);
    next_level = level_of(&newest);
  }
  slide_window(choices, sub_sat(next_level, (uint)WINDOW_LEVELS));
  const uint oldest_level = choices->top > 0 ? level_in_window(choices, 0) : next_level;
  move_ring(&lane->far, sub_sat(oldest_level, (uint)FAR_SPAN));
}

INLINE void begin_stretch(Lane* lane) {
  if (!FAR_RING) slide_window(&lane->choices, 0);
  look_up(lane);
  if (lane->is_cut) lane->here.word[UNTRIED] = 0;
  if (FAR_RING) slide_window_and_ring(lane);
}

INLINE bool must_pause(const Lane* lane) { return FAR_RING && lane->depth == end_of_ring(&lane->far); }

#include "mask_lane.cl"

// A lane's share of `scratch` has its spilled choices, and then its spilled far colours.
__kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1))) void search(
    LAUNCH_ARGUMENTS, __global uint4* scratch, __global const uint* levels, __global const uint4* records,
    __global const uint* fourth_selectors, __global const int* filter_offsets, __global const uint* filters,
    __global const uint* entries, __global const uint* entry_moves, __global const uint4* moves,
    __global const uint* exits, __global const uint* root, __global const uint4* keyed_sides) {
  __local uint4 quads[QUADS > 0 ? QUADS * SLOTS : 1];
  __local Rest rests[RESTS > 0 ? RESTS * SLOTS : 1];
  __local uint far_words[FAR_WORDS * GROUP_SIZE];
  __local uint local_levels[LEVEL_ROOM];
  __local int local_filter_offsets[FILTERS ? LEVEL_ROOM : 1];
  __local uint4 local_sides[SIDES_ROOM];
  __local Group group;
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  const uint me = get_local_id(0);
  const uint last_level = launch.params.levels;
  Lane lane;
#if LOCAL_TABLES
  __local uint4 local_records[RECORD_ROOM * RECORD_COPIES];
  __local uint local_fourth_selectors[FOURTH_SELECTOR ? RECORD_ROOM : 1];
  __local uint local_entries[ENTRY_ROOM * ENTRY_COPIES];
  FOR_MY_SHARE(i, RECORD_ROOM * RECORD_COPIES) local_records[i] = records[i / RECORD_COPIES];
  FOR_MY_SHARE(i, FOURTH_SELECTOR * RECORD_ROOM) local_fourth_selectors[i] = fourth_selectors[i];
  FOR_MY_SHARE(i, ENTRY_ROOM * ENTRY_COPIES) local_entries[i] = entries[i / ENTRY_COPIES];
  lane.records = local_records + me % RECORD_COPIES;
  lane.fourth_selectors = local_fourth_selectors;
  lane.entries = local_entries + me % ENTRY_COPIES;
#else
  lane.records = records;
  lane.fourth_selectors = fourth_selectors;
  lane.entries = entries;
#endif
#if FILTER_ROOM
  __local uint local_filters[FILTER_ROOM];
  FOR_MY_SHARE(i, FILTER_ROOM) local_filters[i] = filters[i];
  lane.filters = local_filters;
#else
  lane.filters = filters;
#endif
  FOR_MY_SHARE(i, last_level + 1) {
    const uint far_level = levels[i] >> 16;
    const uint offset = far_level == last_level ? zero_offset(last_level) : far_offset(far_level);
    local_levels[i] = offset << RECORD_BITS | (levels[i] & 0xFFFF);
    if (FILTERS) local_filter_offsets[i] = filter_offsets[i];
  }
  share_sides(&lane, local_sides, keyed_sides);
  start_group(&launch, &group);

  lane.levels = local_levels;
  lane.filter_offsets = local_filter_offsets;
  lane.group = &group;
  lane.entry_moves = entry_moves;
  lane.moves = moves;
  lane.exits = exits;
  lane.root = root;
  lane.colours = launch.params.colours;
  lane.choices.quads = quads + me;
  lane.choices.rests = rests + me;
  lane.choices.spill = scratch + get_global_id(0) * (SPILL_QUADS * last_level + last_level / 16 + 1);
  lane.far.words = far_words + me;
  lane.far.bytes = (__local uchar*)far_words + first_far_byte(me);
  lane.far.spill = (__global uint*)(lane.choices.spill + SPILL_QUADS * last_level);
  lane.choices.top = lane.choices.spilled = lane.far.first = lane.depth = lane.key = 0;
  lane.far.bytes[zero_offset(last_level)] = 0;

  barrier(CLK_LOCAL_MEM_FENCE);
  run_lane(&lane, &launch, &group);
  barrier(CLK_LOCAL_MEM_FENCE);
  report_group(&launch, &group);
}
