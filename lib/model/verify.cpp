// Checks a board by looking at every piece, rim side and join. It shares no table with the search, so that it
// can judge it.
#include "edgematch/verify.hpp"

#include "edgematch/errors.hpp"
#include "model/grid.hpp"
#include "model/rules.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;
using Kind = Fault::Kind;

class Verifier {
 public:
  Verifier(const Puzzle& puzzle, const Board& board)
      : puzzle_(puzzle), board_(board), shown_(board.cells().size()) {}

  Verdict run() {
    const Size size = board_.size();
    verdict_.joins = 2 * size.squares() - size.width - size.height;
    check_pieces();
    for (const Square square : all_squares(size)) {
      if (!shown(square)) continue;
      if (puzzle_.has_rim) check_rim(square);
      check_join(square, right);
      check_join(square, down);
    }
    check_hints();
    for (const Rule& rule : puzzle_.rules) check_rule(rule);
    verdict_.solved = verdict_.faults.empty() && verdict_.placed == size.squares();
    return std::move(verdict_);
  }

 private:
  std::optional<Piece>& shown(Square square) { return shown_[index_of(board_.size(), square)]; }

  void add(Kind kind, std::vector<Square> squares, std::string description) {
    if (kind != Kind::mismatch && kind != Kind::hint) verdict_.valid = false;
    verdict_.faults.push_back({kind, std::move(squares), std::move(description)});
  }

  void check_pieces() {
    std::vector<std::optional<Square>> first_use(puzzle_.pieces.size());
    for (const auto& [square, placement] : board_.as_hints()) {
      ++verdict_.placed;
      const int piece = index_of(placement.piece);
      if (piece < 0 || piece >= std::ssize(puzzle_.pieces) || placement.turns > Turns{3}) {
        add(Kind::unknown_piece, {square},
            concat(to_string(square), " holds ", to_string(placement), ", but the puzzle has pieces 1 to ",
                   puzzle_.pieces.size(), " and turns 0 to 3"));
        continue;
      }
      shown(square) = puzzle_.shown(placement);
      if (!puzzle_.pieces_turn && placement.turns != Turns{0}) {
        add(Kind::turned_piece, {square},
            to_string(square) + " is turned, but this puzzle's pieces do not turn");
      }
      if (const auto first = first_use[piece]) {
        add(Kind::repeated_piece, {*first, square},
            concat("piece ", piece + 1, " is used twice, on ", to_string(*first), " and ",
                   to_string(square)));
      } else {
        first_use[piece] = square;
      }
    }
  }

  void check_rim(Square square) {
    for (const Side side : all_sides) {
      const bool outward = !neighbour(board_.size(), square, side);
      if (outward == ((*shown(square))[side] == Colour::rim)) continue;
      add(Kind::rim, {square},
          to_string(square) +
              (outward ? " shows a colour where the rim must be" : " shows the rim inside the board"));
      return;
    }
  }

  void check_join(Square square, Side side) {
    const auto next = neighbour(board_.size(), square, side);
    if (!next || !shown(*next)) return;
    const Colour mine = (*shown(square))[side];
    const Colour theirs = (*shown(*next))[opposite(side)];
    if (partner_of(puzzle_.match, mine) == theirs && !(puzzle_.has_rim && mine == Colour::rim)) {
      ++verdict_.score;
      return;
    }
    verdict_.mismatches.push_back({square, *next});
    add(Kind::mismatch, {square, *next},
        concat(to_string(square), " and ", to_string(*next), " do not match: colours ",
               signed_colour(puzzle_.match, mine), " and ", signed_colour(puzzle_.match, theirs)));
  }

  void check_hints() {
    for (const auto& [square, wanted] : puzzle_.hints) {
      const auto& cell = board_[square];
      // The turns of a symmetric piece that look alike all hold its hint.
      if (cell && cell->piece == wanted.piece && shown(square) == puzzle_.shown(wanted)) continue;
      verdict_.hints_held = false;
      add(Kind::hint, {square},
          concat(to_string(square), cell ? " holds " + to_string(*cell) : " is empty", ", but its hint is ",
                 to_string(wanted)));
    }
  }

  void check_rule(const Rule& rule) {
    const bool is_hint = rule.kind == Rule::Kind::hint;
    const auto report = [&](Square square, Placement placement) {
      verdict_.hints_held = verdict_.hints_held && !is_hint;
      add(is_hint ? Kind::hint : Kind::rule, {square},
          concat(to_string(square), " holds ", to_string(placement), ", against the rule ",
                 rule_name(puzzle_, rule)));
    };
    for (const Square square : rule.squares) {
      const Board::Cell& cell = board_[square];
      if (const auto& piece = shown(square); piece && !keeps_rule(rule, *cell, *piece)) report(square, *cell);
    }
    if (!is_hint) return;
    for (const auto& [square, placement] : board_.as_hints()) {
      if (placement.piece == rule.placements.at(0).piece && square != rule.squares.at(0))
        report(square, placement);
    }
  }

  const Puzzle& puzzle_;
  const Board& board_;
  std::vector<std::optional<Piece>> shown_;
  Verdict verdict_;
};

}  // namespace

Verdict verify(const Puzzle& puzzle, const Board& board) {
  if (board.size() != puzzle.size) {
    throw InputError(
        concat("the board is ", to_string(board.size()), ", but the puzzle is ", to_string(puzzle.size)));
  }
  return Verifier(puzzle, board).run();
}

}  // namespace edgematch
