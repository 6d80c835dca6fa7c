#include "states/piece_classes.hpp"

#include <map>

namespace edgematch::detail {

/// A byte of ones for each side that faces another open square.
static std::uint32_t joined_sides(const CheckedProblem& problem, Square square) {
  std::uint32_t sides = 0;
  for (const Side side : all_sides) {
    if (problem.is_open(beside(square, side))) sides |= 255U << (8 * side);
  }
  return sides;
}

PieceClasses::PieceClasses(const CheckedProblem& problem, Counted counted)
    : counted_(counted), size_(problem.puzzle.size), kind_of_square_(size_.squares()) {
  const Tree tree(problem, {.order = problem.open, .pin = {}});
  colours_ = tree.colours();

  // Squares of one kind take the same moves, and the same sides matter there. A piece's role is what it can
  // show on each kind.
  using Showing = std::pair<std::size_t, std::uint32_t>;
  std::vector<std::vector<std::pair<Showing, Move>>> roles(problem.puzzle.pieces.size());
  std::map<std::pair<int, std::uint32_t>, std::size_t> kinds;
  for (int level = 0; level < tree.depth(); ++level) {
    const Square square = tree.level(level).square;
    const std::uint32_t mask = counted == Counted::looks ? UINT32_MAX : joined_sides(problem, square);
    const auto [entry, is_new] = kinds.try_emplace({tree.level(level).table, mask}, kinds.size());
    kind_of_square_[index_of(size_, square)] = entry->second;
    if (!is_new) continue;
    for (const Move move : tree.table_at(level).moves)
      roles[piece_of(move)].push_back({{entry->second, tree.sides(move) & mask}, move});
  }

  std::map<std::vector<Showing>, int> class_of_role;
  std::map<std::pair<Showing, int>, std::vector<Move>> alike;
  for (const int piece : problem.pool) {
    if (roles[piece].empty()) continue;
    std::ranges::sort(roles[piece]);
    std::vector<Showing> role;
    role.reserve(roles[piece].size());
    for (const auto& [showing, move] : roles[piece]) role.push_back(showing);
    const auto [entry, is_new] = class_of_role.try_emplace(std::move(role), pieces_.size());
    if (is_new) pieces_.emplace_back();
    pieces_[entry->second].push_back(piece);
    for (const auto& [showing, move] : roles[piece]) alike[{showing, entry->second}].push_back(move);
  }
  moves_by_kind_.resize(kinds.size());
  for (auto& [key, moves] : alike)
    moves_by_kind_[key.first.first].push_back({key.second, key.first.second, std::move(moves)});
}

}  // namespace edgematch::detail
