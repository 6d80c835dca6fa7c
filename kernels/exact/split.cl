// Makes more tasks out of few. Each task is cut at the shallowest level where it has moves left to try, and
// each of those moves becomes a task. The same step opens a search breadth first, and shares out its last big
// subtrees. A task stays whole if the pool has no room for its parts.
//
// Defines: AVAILABLE_WORDS, KEYED_LINKS, BY_DEPTH, LOOKS_AHEAD, and LOOK_BACK: the look-ahead at a level
// depends on at most that many levels before it.
#include "look_ahead.cl"

DEFINE_STEP_AHEAD(splitter_step_ahead, __private, 1)

typedef struct {
  __global const uint4* levels;
  __global const uint* heads;
  __global const ushort* entries;
  __global const uint2* pieces;
  LookAhead ahead;
  uint colours;
  uint available[AVAILABLE_WORDS];
  // The bucket that is open, and the colours that its moves must show on the `checked` sides.
  uint first;
  uint wanted;
  uint checked;
  uint depth;
  uint reached;
  __global const uint4* piece_sides;
  uint cut;  // of the open bucket's level
  uint4 free_sides;
  uint allowed[LOOKS_AHEAD ? MOST_PLACES : 1];  // for each place, the onward colours of its next square
} Splitter;

INLINE void splitter_use(Splitter* splitter, uint level, uint move) {
  const uint piece = move / 4;
  splitter->available[piece / 32] ^= 1u << piece % 32;
  const uint twin = splitter->pieces[piece].y;
  splitter->available[twin / 32] ^= 1u << twin % 32;
  if (CUTS) splitter->free_sides -= taken_by(splitter->piece_sides, level, move);
}

INLINE uint splitter_sides(const Splitter* splitter, uint move) {
  return turned_sides(splitter->pieces[move / 4].x, move);
}

// Takes the look-ahead's step for a move. Call it after `splitter_use`.
INLINE void splitter_look_ahead(Splitter* splitter, uint level, uint move) {
  if (!LOOKS_AHEAD) return;
  const uint allowed = allowed_for_target(&splitter->ahead, level, splitter->reached);
  splitter->allowed[splitter->ahead.levels[level].place] = allowed;
  splitter->reached = splitter_step_ahead(&splitter->ahead, level, splitter_sides(splitter, move), allowed,
                                          splitter->available);
}

INLINE void splitter_open(Splitter* splitter, __global const ushort* path, uint depth) {
  const uint4 level = splitter->levels[depth];
  uint key = level.x;
  splitter->wanted = splitter->checked = 0;
  for (uint i = 0; i < link_count(level); i++) {
    const uint link = link_at(level, i);
    const uint move = path[link / 4];
    const uint colour = facing_colour(splitter_sides(splitter, move), link);
    if (i < KEYED_LINKS) key += i == 0 ? colour : colour * splitter->colours;
    splitter->wanted |= colour << 8 * (link & 3);
    splitter->checked |= 255u << 8 * (link & 3);
  }
  splitter->depth = depth;
  splitter->first = splitter->reached == 0 ? 0 : splitter->heads[key];
}

INLINE void splitter_skip_past(Splitter* splitter, uint move) {
  uint cursor = splitter->first;
  while ((splitter->entries[cursor] & MOVE_BITS) != move) cursor++;
  splitter->first = after_entry(cursor, splitter->entries[cursor]);
}

INLINE bool splitter_fits(const Splitter* splitter, uint move) {
  const uint piece = move / 4;
  const uint sides = splitter_sides(splitter, move);
  if ((splitter->available[piece / 32] >> piece % 32 & 1) == 0 ||
      (sides & splitter->checked) != splitter->wanted)
    return false;
  if (CUTS &&
      merit_of(splitter->free_sides - taken_by(splitter->piece_sides, splitter->depth, move)) < splitter->cut)
    return false;
  if (!LOOKS_AHEAD) return true;
  const uint place = splitter->ahead.levels[splitter->depth].place;
  return is_admitted(&splitter->ahead, splitter->depth, sides, splitter->allowed[place]);
}

INLINE uint splitter_count(const Splitter* splitter) {
  uint count = 0;
  for (uint cursor = splitter->first; cursor != 0; cursor = after_entry(cursor, splitter->entries[cursor])) {
    count += splitter_fits(splitter, splitter->entries[cursor] & MOVE_BITS);
  }
  return count;
}

INLINE bool pool_may_grow(const Launch* launch, uint tasks) {
  if (atomic_add(&launch->report->growth, tasks) + tasks <= launch->params.spare) return true;
  atomic_sub(&launch->report->growth, tasks);
  return false;
}

// Returns the number of new nodes.
INLINE uint split_task(const Launch* launch, Splitter* splitter, __global const ushort* task) {
  __global const ushort* path = task + TASK_PATH;
  const uint depth = task[TASK_DEPTH];
  uint fork = task[TASK_FLOOR];
  for (uint level = 0; level < fork; level++) {
    splitter_use(splitter, level, path[level]);
    if (level + LOOK_BACK >= fork) splitter_look_ahead(splitter, level, path[level]);
  }

  uint branches = 0;
  for (; fork < launch->params.levels; fork++) {
    splitter_open(splitter, path, fork);
    if (CUTS) splitter->cut = cut_at(launch, fork);
    if (fork < depth) splitter_skip_past(splitter, path[fork]);
    branches = splitter_count(splitter);
    if (branches > 0 || fork == depth) break;
    splitter_use(splitter, fork, path[fork]);
    splitter_look_ahead(splitter, fork, path[fork]);
  }

  const uint continues = fork < depth;
  const uint parts = branches + continues;
  const bool is_leaf = fork == launch->params.levels;
  if (is_leaf || (parts > 1 && !pool_may_grow(launch, parts - 1))) {
    copy_task(launch, claim_output(launch, 1), task, fork, depth);
    return 0;
  }
  if (parts == 0) return 0;

  __global ushort* part = claim_output(launch, parts);
  for (uint cursor = splitter->first; cursor != 0; cursor = after_entry(cursor, splitter->entries[cursor])) {
    const uint move = splitter->entries[cursor] & MOVE_BITS;
    if (!splitter_fits(splitter, move)) continue;
    copy_task(launch, part, task, fork + 1, fork + 1);
    part[TASK_PATH + fork] = move;
    part += launch->params.task_size;
  }
  if (continues) copy_task(launch, part, task, fork + 1, depth);
  add_counts(launch, task[TASK_SUBTREE], branches, 0);
#if BY_DEPTH
  add_wide(launch->by_depth + 2 * fork, branches);
#endif
  return branches;
}

__kernel void split(LAUNCH_ARGUMENTS, BUCKET_ARGUMENTS, LOOK_AHEAD_ARGUMENTS) {
  const Launch launch = LAUNCH_FROM_ARGUMENTS;
  const size_t index = get_global_id(0);
  if (index < launch.params.tasks) {
    Splitter splitter = {levels,
                         heads,
                         entries,
                         pieces,
                         LOOK_AHEAD_FROM_ARGUMENTS,
                         launch.params.colours,
                         {0},
                         0,
                         0,
                         0,
                         0,
                         ~0u,
                         piece_sides(&launch),
                         0,
                         CUTS ? root_sides(&launch) : 0,
                         {0}};
    for (uint word = 0; word < AVAILABLE_WORDS; word++) splitter.available[word] = root[word];

    const uint nodes = split_task(&launch, &splitter, launch.input + index * launch.params.task_size);
    if (nodes != 0) atomic_add(launch.report->nodes, nodes);
  }
  if (index == 0) launch.report->serial = launch.params.serial;
  end_lane(&launch);
}

// Puts the tasks that a search launch parked on top of those that it did not take. One work-item moves 16
// bytes. It has no loop, and so needs no loop check.
__kernel void gather(__global const Control* control, __global uint4* input, __global const uint4* output) {
  const size_t quads_per_task = control->params.task_size / 8;
  const uint untaken = control->params.tasks - min(control->report.taken, control->params.tasks);
  const size_t index = get_global_id(0);
  if (index < control->report.written * quads_per_task)
    input[untaken * quads_per_task + index] = output[index];
}
