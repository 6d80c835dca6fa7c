// What the host and the guided kernel tell each other. Both compile this file.
#ifndef EDGEMATCH_KERNELS_GUIDED_H
#define EDGEMATCH_KERNELS_GUIDED_H

#include "residency.h"

// A join is open while only one of its squares is filled, and a slot holds its colour meanwhile. The blank
// slot is for a side that nothing demands, and the discard slot takes the colours of sides that open no join.
enum { BLANK_SLOT, DISCARD_SLOT, FIRST_FREE_SLOT };

// A colour's stock is its free sides and its open joins. A move uses up each side of its piece, which closes
// a join with a match, matches nothing, or opens a join. A join is lost if the move closes it with another
// colour, or with a hole.
enum { SIDE_CLOSES, SIDE_ALONE, SIDE_OPENS, JOIN_LOST, STOCK_CHANGES };

// A level's moves are tried in these phases, by whether the square's first two sides match.
enum { BOTH_MATCH, SECOND_DIFFERS, FIRST_DIFFERS, BOTH_DIFFER, HOLE };

// A cursor names a level's current move, as `phase << PHASE_SHIFT | side`. The moves still to try are those
// of lower sides, and then those of later phases.
enum { PHASE_SHIFT = 16, SIDE_MASK = 0xFFFF, UNSTARTED = 5 << PHASE_SHIFT, EXHAUSTED = 6 << PHASE_SHIFT };

// A reported board is an array of uint with these fields. Its path has a cursor for each level.
enum { BOARD_DEPTH, BOARD_PRIORITY, BOARD_PATH };

enum { UNIT_BITS = 30, NOISE_BITS = 4, NOISE_STEP = 0x3779B1 };

// The fields of GuidedLevel.ahead. A square's target is its neighbour in the next line, and its onward and
// back sides face the squares of its line that are filled after and before it. The high 16 bits are the
// target's row of `suits`, or 0 if there is no target.
enum {
  PLACE_MASK = 255,          // the square's place along its line
  ONWARD_SHIFT = 8,          // clockwise turns from the square's first side to its onward side, or 0
  TARGET_SHIFT = 10,         // turns from the square's first side to the side that faces the target
  TARGET_ONWARD_SHIFT = 12,  // turns from the target's side that faces the square to its onward side, or 0
  TARGET_BACK_SHIFT = 14     // turns from that same side to the target's back side
};

// A level has an odd number of words, so that lanes at different levels read different banks of local memory.
typedef struct {
  int cut;          // the least merit of a child
  int fault_floor;  // the least merit of a parent whose move may have one mismatch, or be a hole
  int any_floor;    // the least merit of a parent whose move may have several mismatches
  uint suits;       // the rows of `suits` for the square's first side and, in the high half, its second
  uint limits;      // the most faults of a child and, in the high half, its least sides of chosen colours
  uint changes;     // a byte for each side: its change of stock if it matches
  uint ahead;       // for a look-ahead, with the fields above
} GuidedLevel;

typedef struct {
  uint serial;  // echoed in the report, so that the host notices a stale one
  uint steps;   // the most that each lane may take
  // After `least_steps`, the launch ends if `idle_limit` lanes have found no task, or a board has found no
  // room.
  uint least_steps;
  uint idle_limit;
  uint stretch;   // steps between looks at the tasks
  uint own_rows;  // where this launch's stacks begin
  uint resumes;   // nonzero if those stacks hold work from the launch before
  // The tasks: each of `stacks` stacks, listed from `task_rows` on, is cut into `parts` runs of levels.
  // With `from_root`, the one task is the whole tree.
  uint from_root;
  uint task_rows;
  uint stacks;
  uint parts;
  uint first_unit;
  uint units;
  uint salt;  // picks the noise that breaks ties of merit
  // Boards are reported from this depth on, if they have no more faults and no less priority than this. A
  // board's priority is its merit, plus `spread` for each leading zero of its hash.
  uint report_depth;
  uint report_faults;
  int report_priority;
  uint spread;
  uint board_room;
  uint check_rounds;      // for loop_check.cl
  uint residency_rounds;  // for residency.cl
} GuidedParams;

typedef struct {
  uint serial;
  uint taken;   // tasks asked for, which may be more than there were
  uint idle;    // lanes that found no task
  uint parked;  // lanes that end with unfinished work
  uint boards;  // boards offered, which may be more than had room
  uint loop_check;
  uint longest;  // the most stretches that a lane ran for
  uint busy;     // the stretches of all lanes together
  Residency residency;
} GuidedReport;

typedef struct {
  GuidedParams params;
  GuidedReport report;
} GuidedControl;

#endif
