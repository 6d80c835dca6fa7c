// What the mask kernels share: a lane that places one piece in every step. Only choice points are stacked,
// each with its free pieces, so one pop undoes any number of levels. Candidates are the bits of a mask, and
// are tried from the highest down.
//
// A move that is cut takes a step too, so that a warp's lanes stay together. It is given no candidates, and
// is not counted.
//
// The including kernel supplies `Lane`, with the fields `choices`, `here`, `depth`, `is_cut`, `keyed_sides`,
// `entry_moves`, `entry_weights`, `group` and `tally`, and:
//   restart        puts the lane at the root
//   replay         makes a move that is given by its number
//   look_up        fills in the candidates and the place of `here`, after a replay
//   position_of    a move's bit in a mask
//   entry_index    the index of the entry that a bit of `here` stands for
//   begin_stretch  slides the window of choices, so that at least one step can be taken
//   read_entry     fetches what `make_move` needs to know of a candidate
//   piece_key      the index of that candidate's piece in `keyed_sides`
//   make_move      goes down a level, and fills in `here`
//   must_pause     whether the next step has to wait for `begin_stretch`
//
// Defines: UNROLL, SIDES_COPIES, WEIGHED_ENTRIES (0 without weights), and PAUSES_ON_LEAF: whether a stretch
// ends there, as it must to collect the leaf.

// Each piece's sides have this many copies in local memory, as the kernel's other tables do.
#define SIDES_ROOM (CUTS ? 32 * WORDS * SIDES_COPIES : 1)

INLINE void share_sides(Lane* lane, __local uint4* room, __global const uint4* keyed_sides) {
  FOR_MY_SHARE(i, CUTS * SIDES_ROOM) room[i] = keyed_sides[i / SIDES_COPIES];
  lane->keyed_sides = room + get_local_id(0) % SIDES_COPIES;
  lane->entry_weights = (__global const ushort*)(keyed_sides + CUTS * 32 * WORDS);
  lane->is_cut = false;
}

INLINE uint move_at(const Lane* lane, uint position) {
  return lane->entry_moves[entry_index(lane, position)];
}

INLINE uint weight_at(const Lane* lane, uint position) {
  return WEIGHED_ENTRIES ? lane->entry_weights[lane->depth * WEIGHED_ENTRIES + entry_index(lane, position)]
                         : 0;
}

// A task's moves are nodes, even if the cuts have risen since they were made.
INLINE void replay_node(Lane* lane, const Launch* launch, uint move) {
  if (CUTS)
    set_free_sides(&lane->here,
                   free_sides_of(&lane->here) - taken_by(piece_sides(launch), lane->depth, move));
  replay(lane, move);
}

INLINE void replay_to_floor(Lane* lane, const Launch* launch, __global const ushort* task) {
  restart(lane);
  if (CUTS) set_free_sides(&lane->here, root_sides(launch));
  lane->is_cut = false;
  const uint floor = task[TASK_FLOOR];
  while (lane->depth < floor) replay_node(lane, launch, task[TASK_PATH + lane->depth]);
}

INLINE void load_task(Lane* lane, const Launch* launch, __global const ushort* task) {
  lane->choices.top = lane->choices.spilled = 0;
  replay_to_floor(lane, launch, task);
  while (lane->depth < task[TASK_DEPTH]) {
    const uint move = task[TASK_PATH + lane->depth];
    look_up(lane);
    lane->here.word[UNTRIED] &= (1u << position_of(lane, move)) - 1;
    if (lane->here.word[UNTRIED] != 0) spill_choice(&lane->choices, &lane->here);
    replay_node(lane, launch, move);
  }
}

// A lane does not store its moves, so this replays them. At each level, the move is the last candidate that
// was tried: the lowest one that no choice point still lists.
INLINE void store_path(Lane* lane, const Launch* launch, __global const ushort* task, __global ushort* path) {
  const uint depth = lane->depth;
  uint next_choice = 0;
  replay_to_floor(lane, launch, task);
  while (lane->depth < depth) {
    look_up(lane);
    uint tried = lane->here.word[UNTRIED];
    if (next_choice < count_choices(&lane->choices)) {
      Choice choice;
      read_choice(&lane->choices, next_choice, &choice);
      if (choice.word[PLACE] == lane->here.word[PLACE]) {
        tried ^= choice.word[UNTRIED];
        next_choice++;
      }
    }
    const uint move = move_at(lane, 31 - clz(tried & -tried));
    path[lane->depth] = move;
    replay_node(lane, launch, move);
  }
}

INLINE Stretch advance(Lane* lane, const Launch* launch, uint steps) {
  Choices* choices = &lane->choices;
  uint* here = lane->here.word;
  Stretch stretch = {0, 0, 0, false};
  begin_stretch(lane);
  peek_choice(choices);
  bool pauses = must_slide(choices, &lane->here);
#pragma unroll UNROLL
  while (!pauses) {
    if (here[UNTRIED] == 0) pop_choice(choices, &lane->here);
    const uint position = 31 - clz(here[UNTRIED]);
    const uint bit = 1u << position;
    lane->depth = level_of(&lane->here);
    if (TALLY) tally_move(&lane->tally, launch, lane->group, lane->depth, move_at(lane, position));
    const uint entry = read_entry(lane, position);
    const uint weight = weight_at(lane, position);

    here[UNTRIED] ^= bit;
    if (here[UNTRIED] != 0) push_choice(choices, &lane->here);
    peek_choice(choices);
    const uint level = lane->depth;
    const uint4 piece = CUTS ? lane->keyed_sides[piece_key(entry, position) * SIDES_COPIES] : 0;
    make_move(lane, entry, bit);
    // The cut is tested last, so that the move hides the wait for its sides and its weight.
    if (CUTS) {
      const uint4 sides = free_sides_of(&lane->here) - piece + (uint4)(0, 0, 0, weight << 16);
      set_free_sides(&lane->here, sides);
      lane->is_cut = is_below_cut(lane->group, level, sides);
      if (lane->is_cut) here[UNTRIED] = 0;
      stretch.nodes += !lane->is_cut;
    }
    add_at_level(lane->group, level, !lane->is_cut);  // adding 0 is quicker than a branch

    const bool is_leaf = lane->depth == launch->params.levels;
    stretch.leaves += !PAUSES_ON_LEAF && is_leaf;
    // One branch for all the reasons is quicker than one for each.
    pauses = (++stretch.steps >= steps) | (PAUSES_ON_LEAF && is_leaf) | must_pause(lane) |
             must_slide(choices, &lane->here);
  }
  if (!CUTS) stretch.nodes = stretch.steps;
  const bool on_new_leaf = stretch.steps > 0 && lane->depth == launch->params.levels;
  stretch.leaves -= !PAUSES_ON_LEAF && on_new_leaf;
  stretch.exhausted = !on_new_leaf && here[UNTRIED] == 0 && count_choices(choices) == 0;
  return stretch;
}

INLINE bool is_parkable(const Lane* lane, const Launch* launch, uint steps, Stretch stretch) {
  return !lane->is_cut;
}

INLINE void sample_move(const Lane* lane, const Launch* launch) {
  sample_merit(launch, lane->depth - 1, merit_of(free_sides_of(&lane->here)));
}

#include "lanes.cl"
