#pragma once

// The parts of a board that are worth taking up and filling again. A fault is a mismatch or an empty square.
#include "model/random.hpp"
#include "plan/fill_orders.hpp"

namespace edgematch::detail {

enum class PartKind {
  around_one_fault,
  around_all_faults,
  /// The last squares of the given order, or else of the line-by-line one that has the faults latest.
  end_of_order,
};

/// The empty squares, and both squares of each mismatch.
std::vector<Square> squares_with_faults(const CheckedProblem& problem, const Board& board);

/// The numbers of squares to try, from a few to all that are open.
std::vector<std::size_t> part_sizes(const CheckedProblem& problem);

/// Chooses `size` of the open squares. `order` is for `end_of_order`, and may be empty.
std::vector<Square> choose_part(const CheckedProblem& problem, const Board& board, PartKind kind,
                                std::size_t size, const FillOrder& order, Random& random);

}  // namespace edgematch::detail
