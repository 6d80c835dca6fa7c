// A node inside a stage, and how its children are found and checked.
//
// A node has FIELDS fields. They start as the keys that each level reads from the member's slots, and each
// move drops the lowest one and joins them at the top. With LIMITS, the node's counters lie above them.
//
// A child is made after the two quickest tests, of its rank and its piece. All else is checked when its own
// turn comes, so by one lane and not by four.
//
// Defines: COLOUR_BITS, MISMATCHES, EXTRA_SIDES.
#include "guided_member.cl"

#define HAS_FAULTS (MISMATCHES | HOLES)
#define KEY_MASK ((1u << COLOUR_BITS) - 1)
#define ALL_FIELDS (~(ulong)0 >> (64 - FIELDS * FIELD_BITS))
#define COUNTERS_SHIFT (64 - 2 * COUNTER_BITS)

// The bits of a node's tag. The lowest say where its member's free pieces are, in bytes. In a spilled node
// they are the member's number instead, and the two flags are left out. The faults are those since the
// member.
enum {
  COLUMN_MASK = (1 << 22) - 1,
  IS_FOREIGN = 1 << 22,
  IN_SAMPLE = 1 << 23,
  FAULTS_SHIFT = MEMBER_BITS,
  PHASE_SHIFT = 30
};

typedef struct {
  ulong fields;
  uint tag;
  // `rank << RANK_SHIFT`. A child that is not yet checked has its move there too, its phase in the tag, and
  // its parent's fields.
  int word;
} Node;

// What the nodes of a tile refer to.
typedef struct {
  __local const WalkParams* params;
  MemberSource source;
  __global const uint* lists;
  __global const int4* quads;
  __local uint* space;           // starts with the members' free pieces
  __local const uint2* members;  // by place: the member's number in its batch, and its hash
  __global uint4* stored_boards;
  __global uint* histograms;
} Tile;

INLINE uint4 packed(const Node* node) {
  return (uint4)((uint)node->fields, (uint)(node->fields >> 32), node->tag, node->word);
}
INLINE void unpack(Node* node, uint4 words) {
  node->fields = fields_of(words);
  node->tag = words.z;
  node->word = words.w;
}

INLINE uint key_of(const Node* node, uint key) {
  return (uint)node->fields >> (1 - key) * COLOUR_BITS & KEY_MASK;
}
INLINE int least_rank(const Node* node, __local const WalkLevel* level) {
  const int floor = level->floor;
  const int cut = level->cut;
  return node->tag & IN_SAMPLE ? floor : cut;
}

INLINE uint place_of(const Node* node) {
  const uint column = (node->tag & COLUMN_MASK) / 4;
  return column / (ROW * FREE_WORDS) * ROW + column % ROW;
}
INLINE uint member_of(const Tile* tile, const Node* node) { return tile->members[place_of(node)].x; }

// How many pieces of a move's group are free in the node's member. The move may have a rank above it.
INLINE uint free_pieces(const Tile* tile, const Node* node, uint move) {
  const uint offset = (node->tag & COLUMN_MASK) | free_word_of(move) * ROW * 4;
  return *(__local uint*)((__local uchar*)tile->space + offset) >> free_shift_of(move) &
         ((1u << COUNT_BITS) - 1);
}

// How many of the stage's moves so far took a piece of this move's group. All fields are compared at once: a
// sum carries in each field whose group differs.
INLINE uint pieces_taken(const Node* node, __local const WalkLevel* level, uint move) {
  const ulong ones = ALL_FIELDS / FIELD_MASK;
  const ulong groups = (FIELD_MASK >> 2) * ones;
  const ulong sums = ((node->fields >> 2 ^ (move >> 2) * ones) & groups) + groups;
  const ulong same = ~sums & upsample(level->move_carries[1], level->move_carries[0]);
  return COUNT_BITS == 1 ? same != 0 : (uint)popcount(same);
}

// Returns 1 in each byte that is not 0.
INLINE uint nonzero_bytes(uint bytes) {
  return (((bytes & 0x7F7F7F7Fu) + 0x7F7F7F7Fu) | bytes) >> 7 & 0x01010101u;
}

INLINE uint colour_from_move(const Tile* tile, const Node* node, __local const JoinSource* join) {
  return join->from_move
             ? tile->source.colours[field_at(node->fields, join->field_shift)] >> join->move_shift & 255
             : 0;
}

// The colour that a third or fourth side must match, or 0.
INLINE uint extra_colour(const Tile* tile, const Node* node, __local const JoinSource* join) {
  if (join->slot_mask == 0) return colour_from_move(tile, node, join);
  const uint byte = 4 * (FIRST_SLOT_WORD + join->slot_offset / (4 * ROW)) + join->slot_offset % 4;
  const size_t quad = quad_index(tile->source.params->room, member_of(tile, node), byte / 16);
  return ((__global const uchar*)(tile->stored_boards + quad))[byte % 16];
}

// Returns false if a child is not in the tree after all. Counts its faults, and lowers its rank for those on
// extra sides.
INLINE bool check_child(const Tile* tile, Node* node, __local const WalkLevel* level, uint move) {
  bool is_valid = is_hole(move) ||
                  pieces_taken(node, level, move) < (COUNT_BITS == 1 ? 1 : free_pieces(tile, node, move));
  uint faults = 0;
  if (HAS_FAULTS && level->allows_faults) {
    const uint phase = node->tag >> PHASE_SHIFT;
    node->tag &= (1u << PHASE_SHIFT) - 1;
    faults = (phase + 1) / 2;
    if (MISMATCHES) {
      // The list for a key that differs has every colour there, so the matching moves would come twice.
      const uint colours = tile->source.colours[move];
      const bool first_differs = (colours >> level->joins[0].own_shift & 255) != key_of(node, 0);
      const bool second_differs = (colours >> level->joins[1].own_shift & 255) != key_of(node, 1);
      is_valid &= !(phase & FIRST_DIFFERS) | first_differs;
      is_valid &= !(phase & SECOND_DIFFERS) | second_differs;
      if (level->hinted != 0)
        faults += popcount(nonzero_bytes(colours ^ level->hinted) & nonzero_bytes(level->hinted));
    }
  }
#if EXTRA_SIDES
  for (uint i = 2; i < 4 && !is_hole(move); i++) {
    const uint wanted = extra_colour(tile, node, &level->joins[i]);
    if (wanted == 0 || wanted == (tile->source.colours[move] >> level->joins[i].own_shift & 255)) continue;
    faults++;
    node->word -= tile->source.by_colour[wanted].fault_loss * (1 << RANK_SHIFT);
    is_valid &= MISMATCHES && level->allows_faults;
  }
  is_valid &= node->word >> RANK_SHIFT >= least_rank(node, level);
#endif
  node->tag += faults << FAULTS_SHIFT;
#if LIMITS
  node->fields += (ulong)(faults | tile->source.chosen_sides[move] << COUNTER_BITS) << COUNTERS_SHIFT;
  const uint counters = node->fields >> COUNTERS_SHIFT;
  is_valid &= (counters & COUNTER_MASK) <= level->most_faults &&
              counters >> COUNTER_BITS >= level->least_chosen_sides;
#endif
  return is_valid;
}

// Checks a child of the level of this index, and gives it its own fields. Returns false if it is not kept.
INLINE bool accept_child(const Tile* tile, Node* node, uint index) {
  __local const WalkLevel* level = &tile->params->at[index];
  const uint move = node->word & MOVE_MASK;
  if (!check_child(tile, node, level, move)) return false;
  const int rank = node->word >> RANK_SHIFT;
  if (node->tag & IN_SAMPLE) {
    atomic_inc(&tile->histograms[index * BINS + clamp((rank - level->window) >> NOISE_BITS, 0, BINS - 1)]);
    if (rank < level->cut) return false;
  }
  const ulong fields = (LIMITS ? node->fields & ALL_FIELDS : node->fields) >> FIELD_BITS |
                       (ulong)move << (FIELDS - 1) * FIELD_BITS;
  node->fields = LIMITS ? (node->fields & ~ALL_FIELDS) | fields : fields;
  node->word = (max(rank, (int)LEAST_RANK) + noise_of(node->word, tile->params->salt)) << RANK_SHIFT;
  return true;
}

// Adds the colours that the stage's own moves show to the keys.
INLINE void complete_keys(const Tile* tile, Node* node, __local const WalkLevel* level) {
  node->fields |= colour_from_move(tile, node, &level->joins[0]) << COLOUR_BITS |
                  colour_from_move(tile, node, &level->joins[1]);
}

INLINE uint list_of(const Tile* tile, const Node* node, __local const WalkLevel* level, uint phase) {
  if (HOLES && phase == HOLE_PHASE) return HOLE_LIST;
  const uint kept =
      (phase & FIRST_DIFFERS ? 0 : KEY_MASK << COLOUR_BITS) | (phase & SECOND_DIFFERS ? 0 : KEY_MASK);
  return tile->lists[level->lists + ((uint)node->fields & kept)];
}

// What the moves of a phase lose before their entries do. A hole leaves both keys unmatched.
INLINE int phase_loss(const Tile* tile, const Node* node, uint phase) {
  const uint unmatched = HOLES && phase == HOLE_PHASE ? BOTH_DIFFER : phase;
  return (unmatched & FIRST_DIFFERS ? tile->source.by_colour[key_of(node, 0)].fault_loss : 0) +
         (unmatched & SECOND_DIFFERS ? tile->source.by_colour[key_of(node, 1)].fault_loss : 0);
}

// A bit for each phase with a fault in which the node may have a child.
INLINE uint affordable_phases(const Tile* tile, const Node* node, __local const WalkLevel* level) {
  if (!HAS_FAULTS || !level->allows_faults) return 0;
  const int slack = (node->word >> RANK_SHIFT) - least_rank(node, level);
  const uint faults = LIMITS ? node->fields >> COUNTERS_SHIFT & COUNTER_MASK : 0;
  uint phases = 0;
#pragma unroll
  for (uint phase = 1; phase <= (HOLES ? HOLE_PHASE : BOTH_DIFFER); phase++) {
    const bool is_allowed = !LIMITS || faults + popcount(phase) <= level->most_faults;
    if (is_allowed && slack >= phase_loss(tile, node, phase) + level->least_loss[phase - 1])
      phases |= 1 << phase;
  }
  return phases;
}

typedef struct {
  int words[4];
  bool is_kept[4];
  uint count;
} Children;

// Finds the children in one quad. `base` is the node's word less its phase's loss. Returns false once the
// list's ranks have fallen below the cut.
INLINE bool try_quad(const Tile* tile, const Node* node, __local const WalkLevel* level, uint quad, int base,
                     Children* children) {
  const int4 loaded = tile->quads[level->entries + quad];
  const int entries[4] = {loaded.x, loaded.y, loaded.z, loaded.w};
  const int least = least_rank(node, level) << RANK_SHIFT;
  children->count = 0;
#pragma unroll
  for (uint i = 0; i < 4; i++) {
    children->words[i] = base - entries[i];
    // A CPU is quicker without the branch, and a GPU without the read.
    const bool is_above = children->words[i] >= least;
    children->is_kept[i] =
        (GROUP_SIZE == 1 || is_above) && is_above & (free_pieces(tile, node, children->words[i]) != 0);
    children->count += children->is_kept[i];
  }
  return base - entries[3] >= least;
}
