#pragma once

// What a board itself shows of its pieces' turns, where its file gives none or counts them from another side.
#include "edgematch/errors.hpp"
#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

class MissingTurns : public InputError {
 public:
  using InputError::InputError;
};

/// Turns each piece in the one way that suits the rim, the hints and its neighbours. Throws MissingTurns if
/// there are several, or none. The pieces must exist.
Board with_forced_turns(const Puzzle& puzzle, Board board);

Board with_turns_added(Board board, int turns);

/// The turns to add to every piece so that the rim is right, if at least four pieces show that. Otherwise 0.
int rim_offset(const Puzzle& puzzle, const Board& board);

/// The note for a board that was corrected so.
std::string offset_note(int turns);

}  // namespace edgematch::detail
