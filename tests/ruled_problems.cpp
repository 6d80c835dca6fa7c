#include "ruled_problems.hpp"

#include <map>
#include <set>

#include "model/checked_problem.hpp"
#include "model/look.hpp"

namespace test {
namespace {

using namespace detail;

bool may_hold(const Puzzle& puzzle, const Hint& piece) {
  return std::ranges::all_of(puzzle.rules, [&](const Rule& rule) {
    const bool is_named = std::ranges::count(rule.squares, piece.square) > 0;
    const bool is_listed = std::ranges::count(rule.placements, piece.placement) > 0;
    switch (rule.kind) {
      case Rule::Kind::allow:
        return !is_named || is_listed;
      case Rule::Kind::forbid:
        return !is_named || !is_listed;
      case Rule::Kind::hint:
        return is_named == is_listed;
      default:
        return !is_named || std::ranges::count(
                                rule.colours, puzzle.shown(piece.placement)[static_cast<int>(rule.side)]) > 0;
    }
  });
}

bool halves_join(const Puzzle& puzzle, const Board& board) {
  for (const auto& [square, placement] : board.as_hints()) {
    for (const Side side : {right, down}) {
      const auto next = neighbour(puzzle.size, square, side);
      const Board::Cell other = next ? board[*next] : std::nullopt;
      if (other && (static_cast<int>(puzzle.shown(placement)[side]) +
                    static_cast<int>(puzzle.shown(*other)[opposite(side)])) %
                           256 !=
                       0)
        return false;
    }
  }
  return true;
}

/// Gives the sides signs by which this board stays a solution. Half the time they follow the sides'
/// directions, so that twins and many solutions stay too.
void split_into_halves(Random& random, Puzzle& puzzle, const Board& solution) {
  const bool is_random = random.below(2) == 0;
  for (const auto& [square, placement] : solution.as_hints()) {
    for (const Side side : {right, down}) {
      const auto next = neighbour(puzzle.size, square, side);
      const Board::Cell other = next ? solution[*next] : std::nullopt;
      const bool flips_other =
          other && (is_random ? random.below(2) == 0 : (square.row + square.column) % 2 == 0);
      const Placement flipped = flips_other ? *other : placement;
      Colour& colour =
          puzzle.pieces[index_of(flipped.piece)]
                       [((flips_other ? opposite(side) : side) + 4 - static_cast<int>(flipped.turns)) % 4];
      colour = other_half(colour);
    }
  }
  puzzle.match = Match::halves;
}

Rule rotated_rule(Rule rule, Size size, Turns turns) {
  for (Square& square : rule.squares) square = rotated(Hint{.square = square}, size, turns).square;
  for (Placement& placement : rule.placements)
    placement = rotated(Hint{.placement = placement}, size, turns).placement;
  rule.side = static_cast<Rule::Side>((static_cast<int>(rule.side) + static_cast<int>(turns)) % 4);
  return rule;
}

void add_random_rules(Random& random, Problem& problem, const Board& solution) {
  Puzzle& puzzle = problem.puzzle;
  const std::vector<Square> open = CheckedProblem(problem).open;
  const bool is_symmetric = random.below(3) == 0;
  for (int rules = between(random, puzzle.match == Match::halves ? 0 : 1, 3); rules > 0 && !open.empty();
       --rules) {
    const Square square = open[random.below(open.size())];
    const Rule rule = random_rule(random, puzzle, {square, solution[square].value()});
    for (const Turns turns : board_rotations(puzzle)) {
      if (turns == Turns{0} || (is_symmetric && rule.kind != Rule::Kind::hint))
        puzzle.rules.push_back(rotated_rule(rule, puzzle.size, turns));
    }
  }
}

std::vector<Turns> kept_rotations(const CheckedProblem& problem) {
  const Puzzle& puzzle = problem.puzzle;
  std::vector<Turns> rotations = problem.whole_board ? board_rotations(puzzle) : std::vector{Turns{0}};
  const Look hints = detail::look_of(puzzle, problem.hinted);
  std::erase_if(rotations, [&](Turns turns) {
    bool changes = rotated(hints, puzzle.size, turns) != hints;
    for (const Square square : problem.open) {
      for (std::size_t index = 0; index < 4 * problem.pool.size(); ++index) {
        const Hint piece{square,
                         placement_of(make_move(problem.pool[index / 4], static_cast<int>(index % 4)))};
        if (!puzzle.has_rim || rim_pattern(puzzle.shown(piece.placement)) == rim_pattern(puzzle.size, square))
          changes =
              changes || may_hold(puzzle, piece) != may_hold(puzzle, rotated(piece, puzzle.size, turns));
      }
    }
    return changes;
  });
  return rotations;
}

}  // namespace

bool keeps_rules(const Puzzle& puzzle, const Board& board) {
  return std::ranges::all_of(board.as_hints(), [&](const Hint& piece) { return may_hold(puzzle, piece); });
}

Rule random_rule(Random& random, const Puzzle& puzzle, const Hint& piece) {
  Rule rule{.kind = static_cast<Rule::Kind>(random.below(4)),
            .squares = {piece.square},
            .side = static_cast<Rule::Side>(random.below(4))};
  const bool takes_all_turns = rule.kind == Rule::Kind::hint || random.below(2) == 0;
  for (int index = 0; index < std::ssize(puzzle.pieces); ++index) {
    const bool is_own = index == index_of(piece.placement.piece);
    const bool is_drawn =
        rule.kind != Rule::Kind::hint && (random.below(4) == 0) == (rule.kind == Rule::Kind::forbid);
    if (is_own ? rule.kind == Rule::Kind::forbid : !is_drawn) continue;
    for (int turns = 0; turns < 4; ++turns) {
      const Placement placement = placement_of(make_move(index, turns));
      if (takes_all_turns || placement == piece.placement || random.below(3) != 0)
        rule.placements.push_back(placement);
    }
  }
  rule.colours = {puzzle.shown(piece.placement)[static_cast<int>(rule.side)],
                  puzzle.pieces[random.below(puzzle.pieces.size())][random.below(4)]};
  if (rule.kind != Rule::Kind::hint && random.below(3) == 0)
    rule.squares.push_back(square_at(puzzle.size, between(random, 0, puzzle.size.squares() - 1)));
  if (rule.placements.empty()) rule.kind = Rule::Kind::side;
  return rule;
}

std::optional<RuledProblem> random_ruled_problem(Random& random, Pruning pruning, Match match) {
  auto [plain, plan] = random_problem_for(random, pruning);
  const bool has_rim_inside = plain.puzzle.has_rim && random.below(6) == 0;
  if (has_rim_inside) {
    for (Piece& piece : plain.puzzle.pieces) std::ranges::replace(piece, Colour{3}, Colour::rim);
    plain.puzzle.has_rim = false;
  }
  if (!is_small(plain, plan)) return std::nullopt;
  RuledProblem ruled{plain, plan, solutions_of(plain)};
  Puzzle& puzzle = ruled.problem.puzzle;
  if (has_rim_inside) puzzle.rules = rim_rules(puzzle.size, Colour::rim);
  const auto drop_breakers = [&] {
    std::erase_if(ruled.solutions, [&](const Board& board) {
      return !keeps_rules(puzzle, board) || (puzzle.match == Match::halves && !halves_join(puzzle, board));
    });
  };
  drop_breakers();
  if (ruled.solutions.empty()) return std::nullopt;
  const Board solution = ruled.solutions[random.below(ruled.solutions.size())];
  if (match == Match::halves) split_into_halves(random, puzzle, solution);
  add_random_rules(random, ruled.problem, solution);
  drop_breakers();
  try {
    ruled.rotations = kept_rotations(CheckedProblem(ruled.problem));
  } catch (const InputError&) {
    REQUIRE(ruled.solutions.empty());
    return std::nullopt;
  }
  return ruled;
}

std::string RuledProblem::look_of(const Board& board) const {
  std::string look;
  for (const auto& piece : least_rotation(detail::look_of(problem.puzzle, board), board.size(), rotations))
    append_colours(look, piece.value_or(Piece{}));
  return look;
}

std::size_t RuledProblem::looks() const {
  std::set<std::string> all;
  for (const Board& board : solutions) all.insert(look_of(board));
  return all.size();
}

Tally RuledProblem::tally() const { return tally_of(problem, solutions); }

}  // namespace test
