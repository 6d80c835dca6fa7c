#include "model/board_turns.hpp"

#include <map>

#include "model/grid.hpp"
#include "model/rules.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

bool suits_rim(const Puzzle& puzzle, Square square, const Piece& shown) {
  return !puzzle.has_rim || rim_pattern(shown) == rim_pattern(puzzle.size, square);
}

using Choices = std::map<Square, std::vector<Placement>>;

Choices choices_on(const Puzzle& puzzle, const Board& board) {
  Choices choices;
  for (const auto& [square, given] : board.as_hints()) {
    auto& own = choices[square];
    for (int turns = 0; turns < different_turns(puzzle.shown(given)); ++turns) {
      const Placement placement{given.piece, static_cast<Turns>(turns)};
      const auto is_broken = [&, at = square](const Rule& rule) {
        return rule.kind == Rule::Kind::side && std::ranges::count(rule.squares, at) > 0 &&
               !keeps_rule(rule, placement, puzzle.shown(placement));
      };
      if (suits_rim(puzzle, square, puzzle.shown(placement)) && std::ranges::none_of(puzzle.rules, is_broken))
        own.push_back(placement);
    }
  }
  for (const auto& [square, placement] : puzzle.hints) {
    if (const auto& cell = board[square]; cell && cell->piece == placement.piece)
      choices[square] = {placement};
  }
  return choices;
}

bool may_match(const Puzzle& puzzle, const Choices& choices, Square square, Placement placement) {
  return std::ranges::all_of(all_sides, [&](Side side) {
    const auto next = neighbour(puzzle.size, square, side);
    const auto others = next ? choices.find(*next) : choices.end();
    return others == choices.end() || std::ranges::any_of(others->second, [&](Placement other) {
             return puzzle.shown(other)[opposite(side)] ==
                    partner_of(puzzle.match, puzzle.shown(placement)[side]);
           });
  });
}

}  // namespace

Board with_forced_turns(const Puzzle& puzzle, Board board) {
  const auto refuse = [](const std::string& cause) {
    throw MissingTurns(concat("it has no turns, and ", cause, ": add each piece's turns"));
  };
  Choices choices = choices_on(puzzle, board);
  for (bool has_changed = true; std::exchange(has_changed, false);) {
    for (auto& entry : choices) {
      has_changed |= 0 < std::erase_if(entry.second, [&](Placement placement) {
                       return !may_match(puzzle, choices, entry.first, placement);
                     });
      if (entry.second.empty())
        refuse(concat("none make the pieces around ", to_string(entry.first), " match"));
    }
  }
  for (const auto& [square, left] : choices) {
    if (left.size() > 1)
      refuse(concat(to_string(square), " may be ", to_string(left[0]), " or ", to_string(left[1])));
    board[square] = left[0];
  }
  return board;
}

Board with_turns_added(Board board, int turns) {
  for (const auto& [square, placement] : board.as_hints())
    board[square] = {placement.piece, static_cast<Turns>((static_cast<int>(placement.turns) + turns) % 4)};
  return board;
}

int rim_offset(const Puzzle& puzzle, const Board& board) {
  if (!puzzle.has_rim || !puzzle.pieces_turn) return 0;
  std::array<int, 4> suiting{};
  int in_frame = 0;
  for (const auto& [square, placement] : board.as_hints()) {
    if (rim_sides(rim_pattern(puzzle.size, square)) == 0) continue;
    const int index = index_of(placement.piece);
    if (index < 0 || index >= std::ssize(puzzle.pieces)) return 0;
    ++in_frame;
    for (int turns = 0; turns < 4; ++turns)
      suiting[turns] +=
          int{suits_rim(puzzle, square, turned(puzzle.shown(placement), static_cast<Turns>(turns)))};
    // This is the usual case, and boards come by the million.
    if (suiting[0] > 0) return 0;
  }
  return in_frame < 4 ? 0 : static_cast<int>(std::ranges::find(suiting, in_frame) - suiting.begin()) % 4;
}

std::string offset_note(int turns) {
  return concat("every turn is off by ", turns,
                ", as if its pieces were listed from another side; that is corrected");
}

}  // namespace edgematch::detail
