// What turns the general tables into those of the best-score search. lib/solver/tolerant/round.cpp builds
// them.
//
// A move is 8 * piece + 4 * breaks + turns, where `breaks` is 1 if it mismatches a neighbour.
// pieces[move / 4]  y: what the move spends, which is its breaks + (its sides of chosen colours << 16).
// heads[2 * key]    the moves that match. They are the end of the bucket at heads[2 * key + 1], which begins
//                   with those that mismatch once.
// levels[i]         w: links + (breaks allowed with this move << 4) + (quota before it << 16).

#define MOVES_PER_PIECE 8

INLINE uint link_count(uint4 level) { return level.w & 15; }

// Head 0 is an empty bucket.
INLINE uint tolerant_key(uint4 level, uint key, uint spent) {
  const uint may_break = (spent & 0xFFFF) < (level.w >> 4 & 0xFFF);
  return spent >> 16 < level.w >> 16 ? 0 : 2 * key + may_break;
}

// A lane drops its task, and restarts on another, after `steps` steps that never reach `least_depth`.
typedef struct {
  uint least_depth;
  uint steps;
  uint deepest;  // in this stretch, counting the depth at which it began
  uint waited;
} StallLimit;

INLINE bool is_stalled(StallLimit* stall_limit, uint steps_taken, uint depth) {
  stall_limit->waited =
      stall_limit->deepest >= stall_limit->least_depth ? 0 : stall_limit->waited + steps_taken;
  stall_limit->deepest = depth;
  return stall_limit->waited > stall_limit->steps;
}
