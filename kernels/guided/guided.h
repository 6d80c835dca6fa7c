// What the host and the guided kernel tell each other. Both compile this file.
#ifndef EDGEMATCH_KERNELS_GUIDED_H
#define EDGEMATCH_KERNELS_GUIDED_H

#include "residency.h"

// A slot holds the colour that an open join waits for. The first is always blank, and the second takes the
// colours of sides that open no join.
enum { BLANK_SLOT, DISCARD_SLOT, FIRST_FREE_SLOT };

// How a move changes the stock of one colour. The first three are for a side that it takes from the free
// ones. The last is for a join that it closes with another colour, or with a hole.
enum { SIDE_CLOSES, SIDE_ALONE, SIDE_OPENS, JOIN_LOST, STOCK_CHANGES };

// A level's moves are tried in these phases, by whether the square's first two sides match.
enum { BOTH_MATCH, SECOND_DIFFERS, FIRST_DIFFERS, BOTH_DIFFER, HOLE };

// A cursor is `phase << PHASE_SHIFT | side`: the moves left are the lower sides, and then the later phases.
enum { PHASE_SHIFT = 16, SIDE_MASK = 0xFFFF, UNSTARTED = 5 << PHASE_SHIFT, EXHAUSTED = 6 << PHASE_SHIFT };

// A reported board is an array of uint with these fields. Its path is cursors.
enum { BOARD_DEPTH, BOARD_PRIORITY, BOARD_PATH };

enum { UNIT_BITS = 30, NOISE_BITS = 4, NOISE_STEP = 0x3779B1 };

// The lowest field of GuidedLevel.ahead is the square's place along its line, and the highest is the row of
// `suits` for its target, or 0. Between them, four count sides clockwise. From its own first side: to its
// onward side, or 0; and to its target. From the target's side that faces it: to the onward side, or 0; and
// to the back side.
enum {
  PLACE_MASK = 255,
  ONWARD_SHIFT = 8,
  TARGET_SHIFT = 10,
  TARGET_ONWARD_SHIFT = 12,
  TARGET_BACK_SHIFT = 14
};

// It has an odd number of words, so that lanes at different levels read different banks.
typedef struct {
  int cut;          // the least merit of a child
  int fault_floor;  // the least merit of a parent whose move may have one mismatch, or be a hole
  int any_floor;    // the same for more mismatches than one
  uint suits;       // the rows of `suits` for the square's first side and, in the high half, its second
  uint limits;      // the most faults of a child and, in the high half, its least sides of chosen colours
  uint changes;     // a byte for each side: its change of stock if it matches
  uint ahead;       // for a look-ahead, with the fields above
} GuidedLevel;

typedef struct {
  uint serial;  // echoed in the report, so that the host notices a stale one
  uint steps;   // the most that each lane may take
  // After `least_steps`, the launch ends if `idle_limit` lanes have found no task, or a board no room.
  uint least_steps;
  uint idle_limit;
  uint stretch;   // steps between looks at the tasks
  uint own_rows;  // where this launch's stacks begin
  uint resumes;   // nonzero if they hold work from the launch before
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
  // board's priority is its merit, and `spread` for each head in a run of coin tosses.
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
  uint busy;     // those of all lanes
  Residency residency;
} GuidedReport;

typedef struct {
  GuidedParams params;
  GuidedReport report;
} GuidedControl;

#endif
