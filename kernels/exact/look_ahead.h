// The general tables of a look-ahead, which suit any pruned tree. lib/plan/look_ahead.hpp explains the rule.
// lib/exact/bucket_tables.cpp builds the tables, and compiles this file too.
#ifndef EDGEMATCH_KERNELS_LOOK_AHEAD_H
#define EDGEMATCH_KERNELS_LOOK_AHEAD_H

enum { NO_SIDE = 4, MOST_PLACES = 26 };

typedef struct {
  uint source;       // the level that looked ahead to this one, if `onward` is a side
  uint place;        // the square's place along its line
  uint onward;       // the side facing the line's next square, whose colour must be allowed
  uint target_side;  // the side facing the target, which is the neighbour in the next line
  uint continues;    // nonzero if the target's options must meet what the step before reached
  uint first_list;   // the target's options for colour c begin at starts[first_list + c]
} AheadLevel;

typedef struct {
  ushort piece;
  uchar onward;
  uchar back;
} AheadOption;

#endif
