// Reading the general tables of a look-ahead. A set of colours is a word with a bit for each.
#include "look_ahead.h"

#define LOOK_AHEAD_ARGUMENTS \
  __global const AheadLevel *ahead_levels, __global const uint *starts, __global const AheadOption *options
#define LOOK_AHEAD_FROM_ARGUMENTS \
  { ahead_levels, starts, options }

typedef struct {
  __global const AheadLevel* levels;
  __global const uint* starts;
  __global const AheadOption* options;
} LookAhead;

// The onward colours that a level's target may show, given what the step before reached.
INLINE uint allowed_for_target(const LookAhead* ahead, uint level, uint reached) {
  return ahead->levels[level].continues ? reached : ~0u;
}

INLINE bool is_admitted(const LookAhead* ahead, uint level, uint sides, uint allowed) {
  const uint side = ahead->levels[level].onward;
  return side == NO_SIDE || (allowed >> colour_on(sides, side) & 1) != 0;
}

// Defines a function that takes one step after a move, and returns the colours reached. Word i of the
// available pieces is at i * stride.
#define DEFINE_STEP_AHEAD(name, space, stride)                                             \
  INLINE uint name(const LookAhead* ahead, uint level, uint sides, uint allowed,           \
                   space const uint* available) {                                          \
    const uint side = ahead->levels[level].target_side;                                    \
    if (side == NO_SIDE) return ~0u;                                                       \
    const uint list = ahead->levels[level].first_list + colour_on(sides, side);            \
    uint reached = 0;                                                                      \
    for (uint i = ahead->starts[list]; i < ahead->starts[list + 1]; i++) {                 \
      __global const AheadOption* option = ahead->options + i;                             \
      const uint is_free = available[option->piece / 32 * (stride)] >> option->piece % 32; \
      reached |= (is_free & allowed >> option->onward & 1) << option->back;                \
    }                                                                                      \
    return reached;                                                                        \
  }
