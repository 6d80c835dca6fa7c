#pragma once

// Puzzles for best-score searches, and checks of their boards.
#include "support.hpp"

namespace test {

/// Counted here, without the library's `verify`.
int matched_joins(const Puzzle& puzzle, const Board& board);
/// Requires that the boards are legal, look different, hold the hints and have the score.
void check_standings(const Puzzle& puzzle, const Standings& standings);

/// Two colours then occur an odd number of times, so there is no solution.
Puzzle spoilt(Puzzle puzzle);
/// A 12x12 that no test has the time to solve.
const Puzzle& hard_puzzle();

}  // namespace test
