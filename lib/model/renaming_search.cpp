// Gives each square in turn a piece that agrees with the colours renamed so far. The squares that share the
// most colours with earlier ones come first, so a wrong choice fails within a few squares.
#include "model/renaming_search.hpp"

#include <bitset>
#include <map>

#include "model/grid.hpp"

namespace edgematch::detail {
namespace {

using ColourSet = std::bitset<max_colours + 1>;

std::vector<int> filled_squares_in_order(const std::vector<Piece>& squares, ColourSet known) {
  std::vector<int> order;
  for (int square = 0; square < std::ssize(squares); ++square) {
    if (squares[square] != Piece{}) order.push_back(square);
  }
  const auto known_sides = [&](int square) {
    return std::ranges::count_if(squares[square], [&](Colour own) { return known[static_cast<int>(own)]; });
  };
  for (auto next = order.begin(); next != order.end(); ++next) {
    std::iter_swap(next, std::ranges::max_element(next, order.end(), {}, known_sides));
    for (const Colour own : squares[*next]) known.set(static_cast<int>(own));
  }
  return order;
}

std::array<int, max_colours + 1> occurrences(const std::vector<Piece>& pieces) {
  std::array<int, max_colours + 1> counts{};
  for (const Piece& piece : pieces) {
    for (const Colour colour : piece) counts[static_cast<int>(colour)] += piece == Piece{} ? 0 : 1;
  }
  return counts;
}

class RenamingSearch {
 public:
  RenamingSearch(const Puzzle& puzzle, const ColourBoard& colours)
      : puzzle_(puzzle),
        colours_(colours),
        on_board_(occurrences(colours.squares)),
        on_pieces_(occurrences(puzzle.pieces)) {
    if (puzzle.has_rim) {
      renaming_[0] = Colour::rim;
      taken_.set(0);
    }
    order_ = filled_squares_in_order(colours.squares, taken_);
    for (int piece = 0; piece < std::ssize(puzzle.pieces); ++piece) ++unused_[look_key(puzzle, piece)];
    for (auto& [piece, unused] : unused_) {
      for (int turns = 0; turns < (puzzle.pieces_turn ? different_turns(piece) : 1); ++turns)
        choices_.push_back({turned(piece, static_cast<Turns>(turns)), piece, &unused});
    }
  }

  /// False once the search is to stop.
  bool extend(std::size_t depth, const std::function<bool(const Renaming&)>& wants_more) {
    if (depth == order_.size()) {
      tries_left_ -= tries_per_renaming;
      return wants_more(renaming_);
    }
    const Piece& square = colours_.squares[order_[depth]];
    const auto named = named_piece(order_[depth]);
    for (const Choice& choice : choices_) {
      if (--tries_left_ < 0) return false;
      if (*choice.unused == 0 || (named && choice.look_key != *named)) continue;
      std::array<bool, 4> is_new{};
      const bool fits = std::ranges::all_of(
          all_sides, [&](Side side) { return rename(square[side], choice.shown[side], is_new[side]); });
      --*choice.unused;
      if (fits && !extend(depth + 1, wants_more)) return false;
      ++*choice.unused;
      for (const Side side : all_sides) {
        if (!is_new[side]) continue;
        renaming_[static_cast<int>(square[side])].reset();
        taken_.reset(static_cast<int>(choice.shown[side]));
      }
    }
    return true;
  }

  [[nodiscard]] bool gave_up() const { return tries_left_ < 0; }

 private:
  struct Choice {
    Piece shown;
    Piece look_key;
    /// Shared by a piece's turns and twins.
    int* unused;
  };

  /// What the caller's look at a renaming costs, in tries.
  static constexpr int tries_per_renaming = 100'000;

  [[nodiscard]] std::optional<Piece> named_piece(int square) const {
    const int number = colours_.piece_numbers.empty() ? 0 : colours_.piece_numbers[square];
    if (number < 1 || number > std::ssize(puzzle_.pieces)) return std::nullopt;
    return look_key(puzzle_, number - 1);
  }

  bool rename(Colour own, Colour colour, bool& is_new) {
    const auto from = static_cast<int>(own);
    const auto to = static_cast<int>(colour);
    if (renaming_[from]) return renaming_[from] == colour;
    if (taken_[to] || on_board_[from] > on_pieces_[to]) return false;
    renaming_[from] = colour;
    taken_.set(to);
    is_new = true;
    return true;
  }

  const Puzzle& puzzle_;
  const ColourBoard& colours_;
  std::array<int, max_colours + 1> on_board_;
  std::array<int, max_colours + 1> on_pieces_;
  std::vector<int> order_;
  std::map<Piece, int> unused_;
  std::vector<Choice> choices_;
  Renaming renaming_;
  ColourSet taken_;
  int tries_left_ = 100'000'000;
};

}  // namespace

bool for_each_renaming(const Puzzle& puzzle, const ColourBoard& colours,
                       const std::function<bool(const Renaming&)>& wants_more) {
  RenamingSearch search(puzzle, colours);
  search.extend(0, wants_more);
  return !search.gave_up();
}

}  // namespace edgematch::detail
