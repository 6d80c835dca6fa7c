#include "model/colour_board.hpp"

#include <bit>
#include <map>

#include "edgematch/errors.hpp"
#include "model/grid.hpp"
#include "model/renaming_search.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

std::optional<Piece> renamed(Piece square, const Renaming& renaming) {
  for (Colour& colour : square) {
    const auto other = renaming[static_cast<int>(colour)];
    if (!other) return std::nullopt;
    colour = *other;
  }
  return square;
}

/// Every move, sorted by the colours that it shows.
using MovesByLook = std::vector<std::pair<std::uint32_t, Move>>;

MovesByLook moves_by_look(const Puzzle& puzzle) {
  MovesByLook moves;
  for (int piece = 0; piece < std::ssize(puzzle.pieces); ++piece) {
    for (int turns = 0; turns < (puzzle.pieces_turn ? 4 : 1); ++turns)
      moves.emplace_back(
          std::bit_cast<std::uint32_t>(turned(puzzle.pieces[piece], static_cast<Turns>(turns))),
          make_move(piece, turns));
  }
  std::ranges::sort(moves);
  return moves;
}

/// Gives piece number 0 to a square whose colours no piece has. Among twins, it prefers the hinted piece,
/// then the one that the writer names, then an unused one.
Board match_colours(const Puzzle& puzzle, const MovesByLook& moves, const ColourBoard& colours,
                    const Renaming& renaming) {
  Board board(puzzle.size);
  std::vector<bool> used(puzzle.pieces.size());
  const auto assign = [&](int index, const auto& wanted) {
    auto& cell = board[square_at(puzzle.size, index)];
    const auto look = cell ? std::nullopt : renamed(colours.squares[index], renaming);
    if (!look) return;
    const MovesByLook::value_type first{std::bit_cast<std::uint32_t>(*look), 0};
    for (auto item = std::ranges::lower_bound(moves, first);
         item != moves.end() && item->first == first.first; ++item) {
      if (!wanted(item->second)) continue;
      cell = placement_of(item->second);
      used[piece_of(item->second)] = true;
      return;
    }
  };
  for (const Hint& hint : puzzle.hints)
    assign(index_of(puzzle.size, hint.square), [&](Move move) { return move == move_of(hint.placement); });
  const auto& numbers = colours.piece_numbers;
  for (int index = 0; index < std::ssize(numbers); ++index)
    assign(index, [&](Move move) { return piece_of(move) + 1 == numbers[index] && !used[piece_of(move)]; });
  for (int index = 0; index < puzzle.size.squares(); ++index) {
    assign(index, [&](Move move) { return !used[piece_of(move)]; });
    if (colours.squares[index] == Piece{}) continue;
    assign(index, [](Move) { return true; });
    if (auto& cell = board[square_at(puzzle.size, index)]; !cell) cell = Placement{};
  }
  return board;
}

/// The squares whose piece does not exist or is used twice; and those whose piece is not the one named.
std::pair<int, int> misfits(const Puzzle& puzzle, const ColourBoard& colours, const Board& board) {
  std::pair<int, int> counts;
  // Number 0 stands for a piece that does not exist.
  std::vector<int> uses(puzzle.pieces.size() + 1);
  uses[0] = 1;
  for (const Board::Cell& cell : board.cells())
    counts.first += cell && uses[static_cast<int>(cell->piece)]++ > 0;
  for (std::size_t square = 0; square < colours.piece_numbers.size(); ++square) {
    const auto& cell = board.cells()[square];
    counts.second += cell && static_cast<int>(cell->piece) != colours.piece_numbers[square];
  }
  return counts;
}

[[noreturn]] void refuse_both(const Board& one, const Board& other) {
  const auto [first, second] = std::ranges::mismatch(one.cells(), other.cells());
  const auto name = [](const Board::Cell& cell) { return cell ? to_string(*cell) : "empty"; };
  throw InputError(concat("the board's colours fit the pieces under several numberings: ",
                          to_string(square_at(one.size(), static_cast<int>(first - one.cells().begin()))),
                          " may be ", name(*first), " or ", name(*second),
                          ". Give piece numbers, or the piece list that it was made with"));
}

/// The first two different boards that renamings give. Empty if the search cannot tell.
std::vector<Board> renamed_boards(const Puzzle& puzzle, const MovesByLook& moves,
                                  const ColourBoard& colours) {
  // Two renamings of a board with every piece differ by a symmetry of the set, which only a hint can break.
  const bool one_is_enough =
      puzzle.hints.empty() &&
      std::ssize(puzzle.pieces) ==
          std::ranges::count_if(colours.squares, [](const Piece& square) { return square != Piece{}; });
  const std::size_t wanted = one_is_enough ? 1 : 2;
  std::vector<Board> boards;
  const bool is_sure = for_each_renaming(puzzle, colours, [&](const Renaming& renaming) {
    Board board = match_colours(puzzle, moves, colours, renaming);
    if (boards.empty() || board != boards[0]) boards.push_back(std::move(board));
    return boards.size() < wanted;
  });
  return is_sure || boards.size() == wanted ? boards : std::vector<Board>{};
}

}  // namespace

Renaming no_renaming() {
  Renaming renaming;
  for (std::size_t colour = 0; colour < renaming.size(); ++colour)
    renaming[colour] = static_cast<Colour>(colour);
  return renaming;
}

MatchedBoard match_in_any_numbering(const Puzzle& puzzle, const ColourBoard& colours,
                                    std::span<const Renaming> own, std::span<const Renaming> other) {
  const MovesByLook moves = moves_by_look(puzzle);
  std::multimap<std::pair<int, int>, MatchedBoard> known;
  for (const bool is_renamed : {false, true}) {
    for (const Renaming& renaming : is_renamed ? other : own) {
      const Board board = match_colours(puzzle, moves, colours, renaming);
      known.emplace(misfits(puzzle, colours, board), MatchedBoard{board, is_renamed});
    }
  }
  const auto& [fewest, best] = *known.begin();
  if (fewest.first == 0) {
    for (const auto& [count, rival] : known) {
      if (count == fewest && rival.is_renamed != best.is_renamed && rival.board != best.board)
        refuse_both(best.board, rival.board);
    }
    return best;
  }
  auto boards = renamed_boards(puzzle, moves, colours);
  // The writer's list may order the pieces in another way, too.
  if (boards.empty() && !colours.piece_numbers.empty())
    boards = renamed_boards(puzzle, moves, {colours.squares});
  if (boards.size() == 1) return {boards[0], true};
  // Where most pieces exist as written, the rest are more likely mistakes.
  if (boards.empty() || 4 * fewest.first <= std::ssize(best.board.as_hints())) return best;
  refuse_both(boards[0], boards[1]);
}

}  // namespace edgematch::detail
