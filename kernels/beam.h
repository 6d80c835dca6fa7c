// What the host and the beam kernels tell each other. Both compile this file. members.cl explains the terms.
#ifndef EDGEMATCH_KERNELS_BEAM_H
#define EDGEMATCH_KERNELS_BEAM_H

enum { NO_SLOT = 0xFFFF };

typedef struct {
  uint words;
  uint piece_words;
  uint colours;
  uint side_step;
} MemberFormat;

// The square that a level fills. Colours and flags have a byte for each side.
typedef struct {
  uint suitable_row;  // the row of `masks` with the moves that suit its rim
  uint hinted_colours;
  uint closed;  // 255 where a hint or an earlier square lies
  uint opened;  // 255 where a later square lies
  uint closed_slots[4];
  uint opened_slots[4];
} BeamSquare;

// Each level adds a row to the history, with the parent and the move of each member.
typedef struct {
  MemberFormat format;
  BeamSquare square;
  int break_cost;
  uint row;       // of the history
  uint row_size;  // a member's entry is at row * row_size + member
  uint parents;
  uint stride;  // `sample` looks at one parent in so many
  uint room;    // for children
  uint may_break;
  uint salt;  // picks the noise that breaks ties
  int least;  // the lowest rank of the first bin for `sample`, and the cut for `choose`
  uint serial;
  uint check_rounds;  // for loop_check.cl
} BeamParams;

typedef struct {
  uint serial;  // echoed, so that the host notices a stale report
  uint loop_check;
  uint children;
} BeamReport;

#endif
