#include "guided/host/border_balance.hpp"

namespace edgematch::detail {

static constexpr int sign_of(Side side) { return side == up || side == right ? 1 : -1; }

BorderBalance::BorderBalance(const PassShape& shape) : plan_(*shape.plan) {
  const CheckedProblem& problem = plan_.problem;
  const Puzzle& puzzle = problem.puzzle;
  if (puzzle.has_rim || puzzle.pieces_turn || !problem.whole_board || !problem.uses_whole_pool()) return;
  for (const Side side : all_sides) {
    const auto add = [&](int piece) {
      first_surplus_[side % 2][plan_.groups.index_of(puzzle.pieces[piece][side])] += sign_of(side);
    };
    std::ranges::for_each(problem.pool, add);
    for (const Hint& hint : puzzle.hints) {
      if (neighbour(puzzle.size, hint.square, side)) add(index_of(hint.placement.piece));
    }
    for (int level = 0; level < plan_.depth(); ++level) {
      if (!neighbour(puzzle.size, (*shape.order)[level].square, side)) border_levels_[side].push_back(level);
    }
  }
}

bool BorderBalance::can_balance(const Surplus& surplus, Side side, int level) const {
  int sides = 0;
  for (int colour = 0; colour < plan_.groups.colours; ++colour)
    sides += std::max(sign_of(side) * surplus[colour], 0);
  return sides <= border_levels_[side].end() - std::ranges::upper_bound(border_levels_[side], level);
}

void BorderBalance::prune(const GroupPath& path, std::vector<Child>& children) const {
  const auto level = static_cast<int>(path.size());
  for (const Side side : all_sides) {
    if (!std::ranges::binary_search(border_levels_[side], level)) continue;
    Surplus surplus = first_surplus_[side % 2];
    for (const Side border : {side, opposite(side)}) {
      for (const int earlier : border_levels_[border]) {
        if (earlier < level) surplus[plan_.groups.colour(path[earlier], border)] -= sign_of(border);
      }
    }
    std::erase_if(children, [&](const Child& child) {
      int& own = surplus[plan_.groups.colour(child.move, side)];
      own -= sign_of(side);
      const bool is_balanced = can_balance(surplus, side, level);
      own += sign_of(side);
      return !is_balanced;
    });
  }
}

}  // namespace edgematch::detail
