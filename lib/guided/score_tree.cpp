#include "guided/score_tree.hpp"

#include <map>

namespace edgematch::detail {

bool is_frame_join(const Puzzle& puzzle, Square square, Side side) {
  const auto is_border = [&](int turns) {
    return !neighbour(puzzle.size, square, static_cast<Side>((side + turns) % 4));
  };
  return puzzle.has_rim && (is_border(1) || is_border(3));
}

bool is_frame_side(const Puzzle& puzzle, const Piece& piece, Side side) {
  return puzzle.has_rim && (piece[(side + 1) % 4] == Colour::rim || piece[(side + 3) % 4] == Colour::rim);
}

std::vector<Move> legal_moves(const CheckedProblem& problem, Square square) {
  CheckedProblem unhinted = problem;
  unhinted.hinted = Board(problem.puzzle.size);
  return suitable_moves(unhinted, square, true);
}

ScoreTree::ScoreTree(const CheckedProblem& problem, const FillOrder& order,
                     const std::vector<Colour>& colours)
    : problem_(problem), tree_(problem, {.order = order, .pin = {}}) {
  const Puzzle& puzzle = problem.puzzle;
  std::map<Piece, int> kinds;
  for (const Square square : order) {
    const auto [kind, is_new] = kinds.try_emplace(rim_pattern(puzzle.size, square), kinds.size());
    if (is_new) moves_by_kind_.push_back(legal_moves(problem, square));
    kind_at_.push_back(kind->second);

    Demand& demand = from_hints_.emplace_back();
    for (const Side side : all_sides) {
      const auto next = neighbour(puzzle.size, square, side);
      if (const auto hint = next ? problem.hinted[*next] : std::nullopt)
        demand.add(side, tree_.colour(move_of(*hint), opposite(side)));
    }
  }
  for (int index = 0; index < tree_.pieces(); ++index) {
    const Piece& piece = puzzle.pieces[index];
    for (const Side side : all_sides) {
      if (!is_rim_side(puzzle, piece, side) && !is_frame_side(puzzle, piece, side))
        inner_colours_.insert(tree_.colour(make_move(index, 0), side));
    }
    weights_.push_back(static_cast<int>(std::count_if(piece.begin(), piece.end(), [&](Colour colour) {
      return std::find(colours.begin(), colours.end(), colour) != colours.end();
    })));
  }
}

Demand ScoreTree::demand(int level, std::span<const Move> path) const {
  Demand demand = from_hints_[level];
  for (const Link& link : tree_.level(level).links) {
    if (link.level < std::ssize(path))
      demand.add(link.side, tree_.colour(path[link.level], opposite(link.side)));
  }
  return demand;
}

Board ScoreTree::board(const Path& path) const {
  Board board = problem_.hinted;
  for (int level = 0; level < std::ssize(path); ++level)
    board[tree_.level(level).square] = placement_of(path[level]);
  return board;
}

}  // namespace edgematch::detail
