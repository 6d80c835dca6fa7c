// The batch kernels' cuts. A board's free sides lie in an array of their own, at the board's index.

// What the moves of one batch share.
typedef struct {
  const Launch* launch;
  __global const uint4* pieces;
  __global const uint4* parents;
  __global uint4* children;
  uint level;
  uint cut;
  uint moves;  // tried so far, counted on from the batch before
} BatchCut;

// `level` has the boards from `first_parent` on, and the next level those from `first_child` on.
INLINE void open_cut(BatchCut* cut, const Launch* launch, __global uint4* sides, uint level,
                     uint first_parent, uint first_child, uint steps) {
  cut->launch = launch;
  cut->pieces = piece_sides(launch);
  cut->parents = sides + first_parent;
  cut->children = sides + first_child;
  cut->level = level;
  cut->cut = CUTS ? cut_at(launch, level) : 0;
  cut->moves = steps;
}

// Stores a child's free sides. Returns false if it is cut.
INLINE bool keeps_child(BatchCut* cut, size_t parent, size_t child, uint move) {
  if (!CUTS) return true;
  const uint4 sides = cut->parents[parent] - taken_by(cut->pieces, cut->level, move);
  const uint merit = merit_of(sides);
  cut->children[child] = sides;
  if (++cut->moves % MOVES_PER_SAMPLE == 0) sample_merit(cut->launch, cut->level, merit);
  return merit >= cut->cut;
}
