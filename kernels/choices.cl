// A lane's stack of choice points, for the mask kernel. The newest WINDOW of them are in local memory; older
// ones spill to global memory, which is rare because a search spends nearly all its time in its last few
// choices.
//
// Defines: WORDS, WINDOW, GROUP_SIZE, and SLIDE: how many choices move out of a full window, or into an empty
// one.

// The free pieces before the choice, the candidates not yet tried, and the place: first entry << 16 | level.
enum { UNTRIED = WORDS, PLACE, CHOICE_WORDS };
typedef struct {
  uint word[CHOICE_WORDS];
} Choice;

// A choice lies in local memory as 16-byte quads and the single words left over. Each is interleaved by lane.
#define QUADS ((WORDS + 2) / 4)
#define SINGLES ((WORDS + 2) % 4)
#define SLOTS (WINDOW * GROUP_SIZE)

typedef struct {
  __local uint4* quads;
  __local uint* singles;
  __global Choice* spill;
  uint top;  // GROUP_SIZE times the number of choices in local memory
  uint spilled;
} Choices;

INLINE void read_slot(const Choices* choices, uint slot, Choice* choice) {
#pragma unroll
  for (int i = 0; i < QUADS; i++) {
    const uint4 quad = choices->quads[i * SLOTS + slot];
    choice->word[4 * i] = quad.x;
    choice->word[4 * i + 1] = quad.y;
    choice->word[4 * i + 2] = quad.z;
    choice->word[4 * i + 3] = quad.w;
  }
#pragma unroll
  for (int i = 0; i < SINGLES; i++) choice->word[4 * QUADS + i] = choices->singles[i * SLOTS + slot];
}

INLINE void write_slot(Choices* choices, uint slot, const Choice* choice) {
  const uint* word = choice->word;
#pragma unroll
  for (int i = 0; i < QUADS; i++) {
    choices->quads[i * SLOTS + slot] =
        (uint4)(word[4 * i], word[4 * i + 1], word[4 * i + 2], word[4 * i + 3]);
  }
#pragma unroll
  for (int i = 0; i < SINGLES; i++) choices->singles[i * SLOTS + slot] = word[4 * QUADS + i];
}

INLINE void push_choice(Choices* choices, const Choice* choice) {
  write_slot(choices, choices->top, choice);
  choices->top += GROUP_SIZE;
}

INLINE void pop_choice(Choices* choices, Choice* choice) {
  choices->top -= GROUP_SIZE;
  read_slot(choices, choices->top, choice);
}

INLINE uint count_choices(const Choices* choices) { return choices->spilled + choices->top / GROUP_SIZE; }

// Counted from the oldest.
INLINE void read_choice(const Choices* choices, uint index, Choice* choice) {
  if (index < choices->spilled) {
    *choice = choices->spill[index];
  } else {
    read_slot(choices, (index - choices->spilled) * GROUP_SIZE, choice);
  }
}

// Afterwards there is room to push, and something to pop unless the whole stack is empty.
INLINE void slide_window(Choices* choices) {
  Choice choice;
  if (choices->top == SLOTS) {
    for (uint i = 0; i < WINDOW; i++) {
      read_slot(choices, i * GROUP_SIZE, &choice);
      if (i < SLIDE) {
        choices->spill[choices->spilled + i] = choice;
      } else {
        write_slot(choices, (i - SLIDE) * GROUP_SIZE, &choice);
      }
    }
    choices->spilled += SLIDE;
    choices->top -= SLIDE * GROUP_SIZE;
  } else if (choices->top == 0) {
    const uint count = min(choices->spilled, (uint)SLIDE);
    choices->spilled -= count;
    for (uint i = 0; i < count; i++) {
      choice = choices->spill[choices->spilled + i];
      push_choice(choices, &choice);
    }
  }
}
