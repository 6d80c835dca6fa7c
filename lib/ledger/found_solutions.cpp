#include "ledger/found_solutions.hpp"

#include "edgematch/errors.hpp"
#include "edgematch/verify.hpp"

namespace edgematch::detail {

FoundSolutions::FoundSolutions(const CheckedProblem& problem)
    : problem_(problem), symmetries_(problem, {.order = problem.open, .pin = {}, .merge_alike = true}) {}

FoundSolutions::News FoundSolutions::add(const Board& board, Comes comes) {
  Path leaf;
  for (const Square square : problem_.open) {
    const Board::Cell& cell = board[square];
    if (cell && std::ranges::binary_search(problem_.pool, index_of(cell->piece)))
      leaf.push_back(move_of(*cell));
  }
  if (leaf.size() != problem_.open.size() || symmetries_.board(leaf) != board ||
      !verify(problem_.puzzle, board).faults.empty())
    throw InputError("a board is no solution");
  leaf = symmetries_.first_numbering(leaf);
  const std::string_view key(reinterpret_cast<const char*>(leaf.data()), leaf.size() * sizeof(Move));
  if (comes == Comes::again ? !leaves_.insert(key) : leaves_.contains(key)) return News::none;
  solutions_ += symmetries_.weight(leaf);
  if (!symmetries_.leaves_are_distinct() && !least_looks_.insert(symmetries_.solution_key(leaf)))
    return News::look_alike;
  ++distinct_;
  return News::distinct;
}

std::optional<Count> FoundSolutions::distinct() const {
  return problem_.whole_board ? std::optional<Count>(distinct_) : std::nullopt;
}

}  // namespace edgematch::detail
