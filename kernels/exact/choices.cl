// A lane's stack of choice points, for the mask kernels. The newest WINDOW of them are in local memory; older
// ones spill to global memory, which is rare because a search spends nearly all its time in its last few
// choices.
//
// A Choice is always copied word by word, because Mesa 25 miscompiles an assignment of the whole struct.
//
// Defines: WORDS, WINDOW, GROUP_SIZE, and SLIDE: how many choices move out of a full window, or into an empty
// one.

// A choice point is a level that has candidates left. It holds the pieces that were free there, with CUTS
// their sides, the candidates not yet tried, and its place in the tables, whose lowest LEVEL_BITS are the
// level.
#define CHOICE_WORDS (WORDS + 4 * CUTS + 2)
enum { FREE_SIDES = WORDS, UNTRIED = CHOICE_WORDS - 2, PLACE };
typedef struct {
  uint word[CHOICE_WORDS];
} Choice;

// A choice lies in local memory as 16-byte quads, and the words left over as a pair or one by one. Each is
// interleaved by lane.
#define QUADS (CHOICE_WORDS / 4)
#define LEFT_OVER (CHOICE_WORDS % 4)
#define SLOTS (WINDOW * GROUP_SIZE)
// In global memory a choice is padded to whole quads.
#define SPILL_QUADS ((CHOICE_WORDS + 3) / 4)

#if LEFT_OVER == 2
typedef uint2 Rest;
#define RESTS 1
#else
typedef uint Rest;
#define RESTS LEFT_OVER
#endif

// With CUTS, few warps fit a unit, so a step mostly waits for local memory. A lane then reads the newest
// choice's last two words a step early, if they are a pair.
#define PEEKS (CUTS && LEFT_OVER == 2)

typedef struct {
  __local uint4* quads;
  __local Rest* rests;
  __global uint4* spill;
  uint top;  // GROUP_SIZE times the number of choices in local memory
  uint spilled;
  Rest peeked;
} Choices;

INLINE void set_quad(Choice* choice, int i, uint4 quad) {
  choice->word[4 * i] = quad.x;
  if (4 * i + 1 < CHOICE_WORDS) choice->word[4 * i + 1] = quad.y;
  if (4 * i + 2 < CHOICE_WORDS) choice->word[4 * i + 2] = quad.z;
  if (4 * i + 3 < CHOICE_WORDS) choice->word[4 * i + 3] = quad.w;
}

INLINE uint4 free_sides_of(const Choice* choice) {
#if CUTS
  const uint* word = choice->word + FREE_SIDES;
  return (uint4)(word[0], word[1], word[2], word[3]);
#else
  return 0;
#endif
}

INLINE void set_free_sides(Choice* choice, uint4 sides) {
#if CUTS
  choice->word[FREE_SIDES] = sides.x;
  choice->word[FREE_SIDES + 1] = sides.y;
  choice->word[FREE_SIDES + 2] = sides.z;
  choice->word[FREE_SIDES + 3] = sides.w;
#endif
}

INLINE void read_slot(const Choices* choices, uint slot, Choice* choice) {
#pragma unroll
  for (int i = 0; i < QUADS; i++) set_quad(choice, i, (choices->quads + i * SLOTS)[slot]);
#if LEFT_OVER == 2
  const uint2 pair = choices->rests[slot];
  choice->word[UNTRIED] = pair.x;
  choice->word[PLACE] = pair.y;
#else
#pragma unroll
  for (int i = 0; i < RESTS; i++) choice->word[4 * QUADS + i] = (choices->rests + i * SLOTS)[slot];
#endif
}

INLINE void write_slot(Choices* choices, uint slot, const Choice* choice) {
#pragma unroll
  for (int i = 0; i < QUADS; i++) {
    const uint* word = choice->word + 4 * i;
    (choices->quads + i * SLOTS)[slot] = (uint4)(word[0], word[1], word[2], word[3]);
  }
#if LEFT_OVER == 2
  choices->rests[slot] = (uint2)(choice->word[UNTRIED], choice->word[PLACE]);
#else
#pragma unroll
  for (int i = 0; i < RESTS; i++) (choices->rests + i * SLOTS)[slot] = choice->word[4 * QUADS + i];
#endif
}

INLINE void read_spilled(const Choices* choices, uint index, Choice* choice) {
#pragma unroll
  for (int i = 0; i < SPILL_QUADS; i++) set_quad(choice, i, choices->spill[index * SPILL_QUADS + i]);
}

// The choice must be newer than all spilled ones, and older than all in the window.
INLINE void spill_choice(Choices* choices, const Choice* choice) {
  __global uint* words = (__global uint*)(choices->spill + choices->spilled++ * SPILL_QUADS);
#pragma unroll
  for (int i = 0; i < CHOICE_WORDS; i++) words[i] = choice->word[i];
}

INLINE void push_choice(Choices* choices, const Choice* choice) {
  write_slot(choices, choices->top, choice);
  choices->top += GROUP_SIZE;
}

INLINE void peek_choice(Choices* choices) {
  if (PEEKS) choices->peeked = choices->rests[max(choices->top, (uint)GROUP_SIZE) - GROUP_SIZE];
}

// Nothing may have changed the window since `peek_choice`.
INLINE void pop_choice(Choices* choices, Choice* choice) {
  choices->top -= GROUP_SIZE;
  read_slot(choices, choices->top, choice);
#if PEEKS
  choice->word[UNTRIED] = choices->peeked.x;
  choice->word[PLACE] = choices->peeked.y;
#endif
}

// True if the next step from `here` may have no room to push, or has nothing to pop.
INLINE bool must_slide(const Choices* choices, const Choice* here) {
  return choices->top == (here->word[UNTRIED] != 0 ? SLOTS : 0);
}

INLINE uint count_choices(const Choices* choices) { return choices->spilled + choices->top / GROUP_SIZE; }

// Reads a choice by its number, counted from the oldest.
INLINE void read_choice(const Choices* choices, uint index, Choice* choice) {
  if (index < choices->spilled) {
    read_spilled(choices, index, choice);
  } else {
    read_slot(choices, (index - choices->spilled) * GROUP_SIZE, choice);
  }
}

INLINE uint level_of(const Choice* choice) { return choice->word[PLACE] % (1u << LEVEL_BITS); }

INLINE uint level_in_window(const Choices* choices, uint index) {
  Choice choice;
  read_slot(choices, index * GROUP_SIZE, &choice);
  return level_of(&choice);
}

INLINE void spill_oldest(Choices* choices, uint count, uint held) {
  Choice choice;
  for (uint i = 0; i < held; i++) {
    read_slot(choices, i * GROUP_SIZE, &choice);
    if (i < count) {
      spill_choice(choices, &choice);
    } else {
      write_slot(choices, (i - count) * GROUP_SIZE, &choice);
    }
  }
  choices->top = (held - count) * GROUP_SIZE;
}

// Afterwards there is room to push, and the window holds no choice from before `least_level`. The window
// holds the newest choice, unless that too is from before `least_level`.
INLINE void slide_window(Choices* choices, uint least_level) {
  if (choices->top == SLOTS) {
    spill_oldest(choices, SLIDE, WINDOW);
  } else if (choices->top == 0) {
    const uint count = min(choices->spilled, (uint)SLIDE);
    choices->spilled -= count;
    for (uint i = 0; i < count; i++) {
      Choice choice;
      read_spilled(choices, choices->spilled + i, &choice);
      push_choice(choices, &choice);
    }
  }
  if (least_level == 0) return;
  const uint held = choices->top / GROUP_SIZE;
  uint too_old = 0;
  while (too_old < held && level_in_window(choices, too_old) < least_level) too_old++;
  if (too_old > 0) spill_oldest(choices, too_old, held);
}
