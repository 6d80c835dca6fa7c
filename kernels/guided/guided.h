// What the host and the guided kernels tell each other. Both compile this file.
//
// A beam goes down the tree in stages of a few levels. The partial boards that a stage starts from are its
// members. Inside a stage, a node is only a member and the moves since, and its rank is the member's exact
// merit less a fixed loss for each of those moves. The nodes of its last level are the next stage's members.
#ifndef EDGEMATCH_KERNELS_GUIDED_H
#define EDGEMATCH_KERNELS_GUIDED_H

enum { MOST_STAGE_LEVELS = 6, MOST_COLOURS = 256, MOST_STAGES = 680, BINS = 1024, MEMBER_BITS = 24 };

// A join is open while only one of its squares is filled, and a slot holds its colour meanwhile.
enum { NO_SLOT = 0xFFFF };

// Moves are looked up by the colours that up to two sides of a square must match: its keys. A phase's bits
// say which keys a move fails to match. Where holes are allowed, no key may fail, and the one other phase is
// the hole.
enum { BOTH_MATCH, SECOND_DIFFERS, FIRST_DIFFERS, BOTH_DIFFER, HOLE_PHASE = 1 };

// A list is named by `quads << 16 | first quad`. It has its best moves first, four to a quad. An entry is
// `(loss << RANK_SHIFT) - move`, so one subtraction gives a child's rank and move.
enum { RANK_SHIFT = 14, MOVE_MASK = (1 << RANK_SHIFT) - 1, NO_ENTRY = 0x7FFFC000, HOLE_LIST = 1 << 16 | 1 };

// Ranks are in merit's units. A stage's typical member has USUAL_RANK, and the limits leave room for every
// loss that an entry or a fault may have. So a cut of NO_CUT keeps all.
enum {
  NO_CUT = 0x1000,
  LEAST_RANK = 0x8000,
  USUAL_RANK = 0x18000,
  MOST_RANK = 0x1C000,
  MOST_LOSS = 0x2000,
  MOST_GAIN = 0x800,
  MOST_FAULT_LOSS = 0x1400,
  FORBIDDEN_LOSS = 0x40000
};

// Noise of so many bits breaks ties of rank. A histogram's bin is as wide as that noise.
enum { NOISE_BITS = 4 };

// The flags below a member's hash say how it stands to the range of units in hand. A foreign member belongs
// to other units, so its nodes are not counted. lib/guided/beam/unit_splits.hpp explains the edges.
enum { FOREIGN = 1, AT_LOW_EDGE = 2, AT_HIGH_EDGE = 4, MEMBER_FLAGS = 7 };

// A board's counters are `sides of chosen colours << COUNTER_BITS | faults`.
enum { COUNTER_BITS = 12, COUNTER_MASK = (1 << COUNTER_BITS) - 1 };

// Where a square finds the colour of an open join: in a slot of the member, or on an earlier move of the
// stage.
typedef struct {
  uint slot_offset;  // in bytes, from a board's first slot in local memory
  uint slot_mask;    // 255 if it is in that slot, and else 0
  uint from_move;    // nonzero if it is on a move
  uint field_shift;  // of that move among a node's fields
  uint move_shift;   // of the colour among that move's four
  uint own_shift;    // of the colour that must match it, among the four of a move on this square
} JoinSource;

typedef struct {
  int cut;            // the least rank of a child
  int floor;          // the least rank of a child that a histogram counts. It is not above the cut
  int window;         // the rank at which the histogram starts
  uint lists;         // where the lists of this kind of square are named
  uint entries;       // this level's first quad
  int least_loss[3];  // of the entries of each phase with a fault, or FORBIDDEN_LOSS
  uint allows_faults;
  uint hinted;  // a byte for each side: the colour of the hint that it faces, or 0
  uint most_faults;
  uint least_chosen_sides;
  uint hash_factor;
  uint move_carries[2];  // a 64-bit mask: the second highest bit of each field that holds a move
  JoinSource joins[4];   // the two keys, and then any extra sides
} WalkLevel;

// Where `digit_bits` is not 0, so many bits of each leaf's hash become the next digit of its unit.
typedef struct {
  uint digit_bits;
  uint low_digit;
  uint high_digit;
  uint low_edge_is_foreign;
  uint drops_outside;
  uint drops_foreign;
} Dealing;

typedef struct {
  uint levels;
  uint depth;
  uint first_leaf;  // the link that the first leaf becomes
  uint leaf_room;   // 0 in a survey, which only fills the histograms
  uint node_room;   // for the children of one level
  int rank_offset;  // turns a member's merit into its rank
  uint shuffle;     // the range of the noise that is added to a member's rank
  uint salt;
  // Members take part if their hash is among `slice_size + 1` values from `slice_start`, and are in the
  // sample if another hash is at most `sample_limit`.
  uint slice_start;
  uint slice_size;
  uint sample_limit;
  Dealing dealing;
  WalkLevel at[MOST_STAGE_LEVELS];
} WalkParams;

// A join that a stage leaves open, and the move that shows its colour. The fields are as in JoinSource.
typedef struct {
  uint slot_offset;
  uint field_shift;
  uint move_shift;
} OpenedJoin;

// A batch of members, and how each is made from its parent by the moves of the stage before.
typedef struct {
  uint count;
  uint first_link;
  uint levels;
  uint parent_room;  // the boards that the parents' buffer holds
  uint room;         // the same for the buffer that takes the members' boards
  int fault_cost;
  uint stock_step;
  uint first_merit;                 // where the merits for the members' depth start
  uint weights[MOST_STAGE_LEVELS];  // for each of those moves, where its square's weights start among the
                                    // merits
  uint opened;
  uint vacated;  // slots that no join uses any more
  OpenedJoin joins[4 * MOST_STAGE_LEVELS];
  ushort vacated_offsets[4 * MOST_STAGE_LEVELS];
} MemberParams;

typedef struct {
  uint first_member;
  uint end_member;
  uint levels;  // since the pass's starts
  uint sample_limit;
  uint most_faults;
  uint takes_foreign;
  uint room;  // 0 to count the members by their faults
  // For each stage that led here, the last first: its levels, and its first member's link.
  uchar stage_levels[MOST_STAGES];
  uint first_links[MOST_STAGES];
} TraceParams;

// A traced member is an array of uint with these fields. A stock for each colour is followed by a move for
// each level since its start.
enum { TRACED_MERIT, TRACED_FAULTS, TRACED_START, TRACED_STOCKS };

typedef struct {
  uint serial;
  uint leaves;  // offered, which may be more than had room
  uint traced;  // likewise
  uint loop_check;
  uint working_groups;               // of all launches. The others make no loop check
  uint children[MOST_STAGE_LEVELS];  // before their last checks
  uint spilled[MOST_STAGE_LEVELS];
  uint rejected[MOST_STAGE_LEVELS];  // by those checks
  uint foreign[MOST_STAGE_LEVELS];   // of the children that passed them
} GuidedReport;

typedef struct {
  GuidedReport report;
  uint histograms[MOST_STAGE_LEVELS * BINS];  // `trace` counts members by their faults here
} GuidedAnswer;

typedef struct {
  uint first_stock;  // the colour's place in the merits, with its joins at hints
  int fault_loss;    // for leaving a join of this colour unmatched
} ColourParams;

typedef struct {
  uint serial;        // echoed in the report, so that the host notices a stale one
  uint check_rounds;  // for loop_check.cl
  MemberParams members;
  WalkParams walk;
#ifdef __OPENCL_VERSION__
  ColourParams colours[COLOURS];  // a kernel copies only those that it has
#else
  ColourParams colours[MOST_COLOURS];
#endif
} GuidedParams;

static inline uint mixed(uint value) {
  value = (value ^ value >> 16) * 0x21F0AAADu;
  value = (value ^ value >> 15) * 0x735A2D97u;
  return value ^ value >> 15;
}

// A member's hash is the sum of each move times this factor of its level, so it does not depend on where
// stages end.
static inline uint hash_factor_of(uint level) { return (mixed(level + 1) | 1) * (MEMBER_FLAGS + 1); }

// Unrelated numbers from one member's hash, each for its own purpose.
static inline uint hash_for(uint hash, uint purpose) { return mixed((hash | MEMBER_FLAGS) + purpose); }
static inline uint slice_hash(uint hash, uint depth) { return hash_for(hash, 0x9E3779B1u * (depth + 1)); }
static inline uint sample_hash(uint hash) { return hash_for(hash, 0x85EBCA6Bu); }

static inline int noise_of(uint word, uint salt) { return (int)(word * salt >> (32 - NOISE_BITS)); }

static inline int member_rank(int merit, uint hash, uint shuffle, uint salt) {
  const int rank = merit + (int)((sample_hash(hash) * salt >> 16) * shuffle >> 16);
  return rank < LEAST_RANK ? LEAST_RANK : rank > MOST_RANK ? MOST_RANK : rank;
}

// Gives a leaf the next digit of its unit, and sets its flags by that. Returns false if it is to be dropped.
static inline bool deal_to_unit(uint* hash, const Dealing* dealing, uint depth) {
  if (dealing->digit_bits == 0) return true;
  const uint digit = hash_for(*hash, depth) >> (32 - dealing->digit_bits);
  const bool at_low = (*hash & AT_LOW_EDGE) != 0;
  const bool at_high = (*hash & AT_HIGH_EDGE) != 0;
  const bool is_outside = (at_low && digit < dealing->low_digit) || (at_high && digit > dealing->high_digit);
  const bool stays_low = at_low && digit == dealing->low_digit;
  const bool is_foreign = is_outside || (stays_low && dealing->low_edge_is_foreign != 0);
  *hash = (*hash & ~MEMBER_FLAGS) | (is_foreign ? FOREIGN : 0) | (stays_low ? AT_LOW_EDGE : 0) |
          (at_high && digit == dealing->high_digit ? AT_HIGH_EDGE : 0);
  return !(is_outside && dealing->drops_outside != 0) && !(is_foreign && dealing->drops_foreign != 0);
}

#endif
