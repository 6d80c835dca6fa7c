#pragma once

// Best-board problems in which some of a board stays, and the rest is taken up and filled again.
#include <span>

#include "edgematch/maximize.hpp"
#include "model/checked_problem.hpp"

namespace edgematch::detail {

/// The problem of refilling some of the open squares of `whole`, around the rest of a legal board that holds
/// its hints.
CheckedProblem refill_problem(const CheckedProblem& whole, const Board& board,
                              std::span<const Square> squares);

/// The board with any hints that it lacks. Throws InputError if it is not legal, or does not hold them.
Board legal_start(const Puzzle& puzzle, Board board);

/// The problem that the options' board, region and excluded pieces make. Throws InputError.
CheckedProblem best_board_problem(const Puzzle& puzzle, const MaximizeOptions& options);

/// Takes pieces off a legal board until the goal allows it. `order` is the one in which rows are filled.
/// Throws InputError if a piece that stays is in the way.
Board cut_to_goal(const CheckedProblem& problem, Goal goal, std::span<const Square> order, Board board);

/// Fills the board's empty open squares whatever their colours. Where rules leave no piece for one, it moves
/// others, but not those on the `kept` squares. Empty if that cannot be done.
std::optional<Board> filled_anyhow(const CheckedProblem& problem, Board board, std::span<const Square> kept);

/// The joins or the pieces, as the goal counts, of a board whose open squares are filled without a fault.
int faultless_measure(const CheckedProblem& problem, Goal goal);

}  // namespace edgematch::detail
