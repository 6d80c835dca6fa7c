// One lane's depth-first walk through the nodes whose merit is above the cuts.
//
// A step tries one move or takes one back. Both run the same instructions with opposite signs, so the lanes
// of a GPU stay together. A fault is a mismatch or a hole.
//
// Defines: MISMATCHES, HOLES, FAULT_COST.
#include "guided_board.cl"

#define HAS_FAULTS (MISMATCHES | HOLES)
#define DEPTH (LEVELS - 1)
// A stack is a row of frames, each a level's cursor and wanted colours. One more frame comes first, and holds
// the first and the end of the levels whose untried moves are the stack's work.
#define ROW_FRAMES (LEVELS + 1)

// With a look-ahead, a frame's third word is the lane's `sets`.
#if LOOKS_AHEAD
typedef uint4 Frame;
INLINE Frame frame_of(uint cursor, uint wanted, uint sets) { return (uint4)(cursor, wanted, sets, 0); }
#else
typedef uint2 Frame;
INLINE Frame frame_of(uint cursor, uint wanted, uint sets) { return (uint2)(cursor, wanted); }
#endif

// What the look-ahead knows at a level.
typedef struct {
  uint sets;      // the colours that the step before reached << 16 | the onward colours that are allowed here
  Word admitted;  // the moves that show an allowed onward colour
  bool is_dead;
} Outlook;

typedef struct {
  uint level;
  uint cursor;
  uint wanted;   // the colours that the level's square should show
  Frame top;     // the frame of the level before
  Frame second;  // the frame of the level before `top`'s
  Outlook outlook;
  int merit;
  uint faults;
  uint chosen_sides;
  uint trunk_depth;  // how far the path stays in the trunk: see `admit_child`
  uint floor;
  // Up to `replay_end`, the lane repeats the moves of another stack to rebuild that board.
  uint replay_row;
  uint replay_end;
  uint own_row;
  enum { WALKING, FINISHED, WAITING_TO_REPORT } state;
} Lane;

typedef struct {
  __global GuidedControl* control;
  __global Frame* frames;
  __global const int* trunk_cuts;
  __global uint* boards;
  __global uint* leaves;
  __local uint* nodes;
  uint salt;
  uint report_depth;
} Pass;

INLINE __global Frame* frame_at(const Pass* pass, uint row, uint level) {
  return &pass->frames[row * ROW_FRAMES + level + 1];
}

// `total` has two words, the low one first.
INLINE void add_to_total(__global uint* total, uint more) {
  if (atomic_add(total, more) + more < more) atomic_inc(total + 1);
}

// The top bit of a word is no side, so a cursor there has all of the word ahead of it.
INLINE uint cursor_at(uint phase, uint word) {
  return phase << PHASE_SHIFT | (word * WORD_BITS + WORD_BITS - 1);
}
INLINE uint word_of(uint cursor) { return (cursor & SIDE_MASK) / WORD_BITS; }

// How many more faults a strategy allows a move at this level, on a board that has `faults` already.
INLINE uint faults_left(Tables tables, uint level, uint faults) {
  return LIMITS ? sub_sat(tables->levels[level].limits & 0xFFFF, faults) : 4;
}

INLINE uint faults_allowed_of(const Lane* lane, Tables tables) {
  if (!HAS_FAULTS || lane->merit < tables->levels[lane->level].fault_floor) return 0;
  const uint by_merit = HOLES || lane->merit < tables->levels[lane->level].any_floor ? 1 : 4;
  return min(by_merit, faults_left(tables, lane->level, lane->faults));
}

// The moves that are left in the cursor's word.
INLINE Word moves_left(const Lane* lane, const Board* board, Tables tables, uint wanted) {
  const uint phase = lane->cursor >> PHASE_SHIFT;
  const uint word = word_of(lane->cursor);
  const Word ahead = ((Word)1 << lane->cursor % WORD_BITS) - 1;
  if (HOLES && phase == HOLE) return ahead & 1;
  // When the first side differs, the moves are found from the second.
  const uint from = HAS_FAULTS && phase == FIRST_DIFFERS;
  const uint other = colour_on(wanted, 1 - from);
  const Word matching = tables->next_to[from][word][other];
  const Word in_phase = phase == BOTH_MATCH && other != 0 ? matching : ~matching;
  if (phase == BOTH_DIFFER && colour_of_word(tables, word) == colour_on(wanted, 0)) return 0;
  const uint row = tables->levels[lane->level].suits >> 16 * from & 0xFFFF;
  return free_sides(board, word) & tables->suits[row][word] & in_phase & ahead &
         (LOOKS_AHEAD ? lane->outlook.admitted : ~(Word)0);
}

// The cursor for the next word that may have moves. A side that nothing demands is looked up as one that
// differs, but is no fault.
INLINE uint next_word(const Lane* lane, Tables tables, uint wanted, uint faults_allowed) {
  const uint phase = lane->cursor >> PHASE_SHIFT;
  const uint word = word_of(lane->cursor);
  const uint first = colour_on(wanted, 0);
  const uint second = colour_on(wanted, 1);
  const uint allowed = MISMATCHES * faults_allowed;
  const bool list_goes_on =
      LONG_LISTS && word != 0 && colour_of_word(tables, word + 1) == colour_of_word(tables, word);
  if (phase == BOTH_DIFFER ? word + 1 < WORDS : list_goes_on) return cursor_at(phase, word + 1);
  if (phase < SECOND_DIFFERS && first != 0 && second != 0 && allowed >= 1)
    return cursor_at(SECOND_DIFFERS, first_word_of(tables, first));
  if (HAS_FAULTS && phase < FIRST_DIFFERS && second != 0 && allowed >= (first != 0))
    return cursor_at(FIRST_DIFFERS, first_word_of(tables, second));
  if (phase < BOTH_DIFFER && allowed >= (first != 0) + (second != 0)) return cursor_at(BOTH_DIFFER, 1);
  if (HOLES && phase < HOLE && faults_allowed != 0) return cursor_at(HOLE, 0);
  return EXHAUSTED;
}

INLINE uint hash_of(uint one, uint other) {
  const uint mixed = (one * 0x9E3779B1u ^ other) * 0x85EBCA6Bu;
  return (mixed ^ mixed >> 15) * 0xC2B2AE35u;
}

// The leading zeros of the node's hash. They fall like the heads in a run of coin tosses, but are the same in
// every walk.
INLINE uint heads_of(const Lane* lane, const Board* board) {
  uint hash = hash_of(hash_of(lane->top.x, lane->merit), lane->top.y);
  // Unrolled, this makes Intel's compiler spill registers.
#pragma unroll 1
  for (uint row = 0; row < FREE_ROWS; row++) hash = hash_of(hash, board->free[row * GROUP_SIZE]);
  return clz(hash);
}

// Returns false if the board must wait until the host has made room.
INLINE bool report_board(const Lane* lane, const Board* board, const Pass* pass) {
  __global const GuidedParams* params = &pass->control->params;
  const bool is_whole = lane->level == DEPTH;
  const int priority =
      lane->merit + (params->spread == 0 ? 0 : (int)(params->spread * heads_of(lane, board)));
  if (lane->faults <= params->report_faults && priority >= params->report_priority &&
      (is_whole || lane->merit >= pass->trunk_cuts[lane->level - 1])) {
    const uint index = atomic_inc(&pass->control->report.boards);
    if (index >= params->board_room) return false;
    __global uint* record = pass->boards + index * (BOARD_PATH + DEPTH);
    record[BOARD_DEPTH] = lane->level;
    record[BOARD_PRIORITY] = priority;
    for (uint level = 0; level < lane->level; level++)
      record[BOARD_PATH + level] = frame_at(pass, lane->own_row, level)->x;
  }
  if (is_whole) add_to_total(pass->leaves + 2 * lane->faults, 1);
  return true;
}

INLINE void start_level(Lane* lane, const Board* board, Tables tables, const Pass* pass, uint wanted) {
  if (lane->replay_end != 0) {
    lane->cursor = frame_at(pass, lane->replay_row, lane->level)->x;
    if (lane->level + 1 < lane->replay_end) {
      lane->cursor++;  // so that the stack's move is the next one
      return;
    }
    lane->replay_end = 0;
    if (lane->cursor != UNSTARTED) return;
  }
  if (lane->level >= pass->report_depth && !report_board(lane, board, pass)) {
    lane->state = WAITING_TO_REPORT;
    return;
  }
  lane->cursor = cursor_at(BOTH_MATCH, first_word_of(tables, colour_on(wanted, 0)));
}

// Returns 1 in each byte that is not 0.
INLINE uint nonzero_bytes(uint bytes) {
  return (((bytes & 0x7F7F7F7Fu) + 0x7F7F7F7Fu) | bytes) >> 7 & 0x01010101u;
}

INLINE uint chosen_sides_of(Tables tables, uint colours) {
  uint sides = 0;
  for (uint i = 0; i < 4; i++) sides += tables->is_chosen[colour_on(colours, i)];
  return sides;
}

// Says whether a child is in the part of the tree that is being walked, and counts it.
//
// The trunk is the few best nodes, and every unit walks all of it. A hash gives each child of a trunk node to
// one unit, which counts that child. If the child leaves the trunk, only that unit walks below it.
INLINE bool admit_child(Lane* lane, Tables tables, const Pass* pass, uint colours, uint faults, int merit) {
  const uint level = lane->level;
  if (merit < tables->levels[level].cut) return false;
#if LIMITS
  const uint limits = tables->levels[level].limits;
  if (lane->faults + faults > (limits & 0xFFFF) ||
      lane->chosen_sides + chosen_sides_of(tables, colours) < limits >> 16)
    return false;
#endif
  if (level == lane->trunk_depth) {
    const uint unit = hash_of(colours + level, merit) >> (32 - UNIT_BITS);
    const bool is_trunk = merit >= pass->trunk_cuts[level];
    lane->trunk_depth += is_trunk;
    if (unit - pass->control->params.first_unit >= pass->control->params.units) return is_trunk;
  }
  if (lane->replay_end != 0) return true;
#if GROUP_SIZE > 1
  atomic_inc(&pass->nodes[level]);
#else
  pass->nodes[level]++;
#endif
  return true;
}

// True if a child need only be counted, since it has no move and is not to be reported. `wanted` is for the
// child's square. The child's own piece still counts as free, so a few dead ends are missed.
INLINE bool is_dead_end(const Lane* lane, const Board* board, Tables tables, const Pass* pass, uint wanted,
                        Word admitted, int merit, uint faults) {
  if (LONG_LISTS) return false;
  const uint level = lane->level + 1;
  const uint first = colour_on(wanted, 0);
  const uint second = colour_on(wanted, 1);
  const bool has_match = (free_sides(board, first) & tables->next_to[0][first][second] & admitted) != 0;
  const bool must_match =
      !HAS_FAULTS || merit < tables->levels[level].fault_floor || faults_left(tables, level, faults) == 0;
  const bool is_needed = level >= pass->report_depth || lane->replay_end != 0;
  return first != 0 && second != 0 && !has_match && must_match && !is_needed;
}

// Finds the outlook of the level that a lane comes to, by its cursor's move or by taking that back. `wanted`
// is for that level.
INLINE void look_ahead(Outlook* outlook, const Lane* lane, const Board* board, Tables tables, uint wanted,
                       bool back) {
  outlook->sets = 0;
  outlook->admitted = ~(Word)0;
  outlook->is_dead = false;
#if LOOKS_AHEAD
  const uint ahead = tables->levels[lane->level].ahead;
  const uint next = tables->levels[lane->level + 1].ahead;
  const uint reached = lane->outlook.sets >> 16;
  // As with the slots, a move reuses its own place, which gets its set back when the level is left.
  board->allowed[((back ? next : ahead) & PLACE_MASK) * GROUP_SIZE] = back ? lane->outlook.sets : reached;

  const uint facing = side_of(tables->pieces[lane->cursor & SIDE_MASK], turns_in(ahead, TARGET_SHIFT));
  const uint word = facing / WORD_BITS;
  const Word options = (free_sides(board, word) ^ tables->ahead.flipped[facing]) &
                       tables->suits[ahead >> 16][word] &
                       sides_showing(&tables->ahead, word, turns_in(ahead, TARGET_ONWARD_SHIFT), reached);
  const uint sets = colours_shown(&tables->ahead, word, turns_in(ahead, TARGET_BACK_SHIFT), options) << 16 |
                    board->allowed[(next & PLACE_MASK) * GROUP_SIZE];
  outlook->sets = back ? lane->top.z : sets;
  outlook->admitted = sides_showing(&tables->ahead, colour_on(wanted, 0),
                                    turns_in(back ? ahead : next, ONWARD_SHIFT), outlook->sets & 0xFFFF);
  outlook->is_dead = options == 0 && ahead >> 16 != 0;
#endif
}

// Makes the cursor's move if the child is in the tree and no dead end, or takes that move back. `wanted` is
// for the move's square. On the way back, `lane->wanted` is still for the level that the lane leaves.
INLINE void apply_move(Lane* lane, const Board* board, Tables tables, const Pass* pass, uint wanted,
                       uint faults_allowed, bool back) {
  const int sign = back ? -1 : 1;
  const uint level = lane->level;
  const uint side = lane->cursor & SIDE_MASK;
  const uint phase = lane->cursor >> PHASE_SHIFT;
  const uint colours = rotate(tables->colours[side], HAS_FAULTS && phase == FIRST_DIFFERS ? 8u : 0u);
  uint changes = tables->levels[level].changes;
  uint lost = 0;
  uint faults = HOLES && phase == HOLE;
  // 1 in the byte of each side that closes a join with another colour. Only SIDE_CLOSES is 0.
  const uint wrong = nonzero_bytes(colours ^ wanted) & ~(changes | changes >> 1);
  if (wrong != 0) {
    if (!HAS_FAULTS) return;
    changes += wrong * (SIDE_ALONE - SIDE_CLOSES);
    lost = wanted & wrong * 255;
    if (MISMATCHES) faults = popcount(wrong);
    if (MISMATCHES ? !back && faults > faults_allowed : lost != 0 && faults == 0) return;
  }
  // A move reuses the slots of the joins that it closes. They get their colours back when its level is left.
  set_slots(board, tables->slots[back ? CLOSED : OPENED][level + back], back ? lane->wanted : colours);
  const uint next_wanted = wanted_colours(board, tables->slots[CLOSED][level + 1]);

  const int noise = (colours + level * NOISE_STEP) * pass->salt >> (32 - NOISE_BITS);
  int stocks[4];
  int gain = lose_joins(board, tables, lost, sign);
  gain += stocks_after(board, tables, colours, changes, sign, stocks);
  const int merit = lane->merit + sign * (gain + noise - (int)faults * FAULT_COST);
  Outlook outlook;
  look_ahead(&outlook, lane, board, tables, back ? wanted : next_wanted, back);
  const bool ends_here =
      is_dead_end(lane, board, tables, pass, next_wanted, outlook.admitted, merit, lane->faults + faults) ||
      outlook.is_dead;
  if (!back && (!admit_child(lane, tables, pass, colours, faults, merit) || ends_here)) {
    lane->trunk_depth = min(lane->trunk_depth, level);  // a dead end may be in the trunk
    lose_joins(board, tables, lost, -1);
    return;
  }

  set_stocks(board, colours, stocks);
  lane->merit = merit;
  lane->faults += sign * faults;
  if (LIMITS) lane->chosen_sides += sign * chosen_sides_of(tables, colours);
  flip_piece(board, tables->pieces[side]);
  if (TWINS) flip_piece(board, tables->pieces[tables->next_twin[side]]);
  lane->wanted = back ? wanted : next_wanted;

  if (back) {
    lane->trunk_depth = min(lane->trunk_depth, level);
    // This frame is not needed for two steps, which hides the wait for global memory.
    lane->top = lane->second;
    lane->second = *frame_at(pass, lane->own_row, max(level, 1u) - 2);
  } else {
    lane->second = lane->top;
    *frame_at(pass, lane->own_row, level) = lane->top = frame_of(lane->cursor, wanted, lane->outlook.sets);
    lane->level++;
    lane->cursor = UNSTARTED;
  }
  lane->outlook.sets = outlook.sets;
  lane->outlook.admitted = outlook.admitted;
}

INLINE void take_step(Lane* lane, const Board* board, Tables tables, const Pass* pass) {
  uint wanted = lane->wanted;
  if (lane->cursor == UNSTARTED) start_level(lane, board, tables, pass, wanted);
  if (lane->state != WALKING) return;
  const uint faults_allowed = faults_allowed_of(lane, tables);
  const Word moves = moves_left(lane, board, tables, wanted);
  if (moves != 0) {
    lane->cursor = (lane->cursor | (WORD_BITS - 1)) - (uint)clz(moves);
  } else {
    lane->cursor = next_word(lane, tables, wanted, faults_allowed);
    if (lane->cursor != EXHAUSTED) return;
    if (lane->level == lane->floor) {
      lane->state = FINISHED;
      return;
    }
    lane->level--;
    lane->cursor = lane->top.x;
    wanted = lane->top.y;
  }
  apply_move(lane, board, tables, pass, wanted, faults_allowed, moves == 0);
}
