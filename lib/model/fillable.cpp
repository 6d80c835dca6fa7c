// Reasons, found by counting alone, why a piece set cannot fill its board.
#include "model/fillable.hpp"

#include <map>

#include "edgematch/errors.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

Piece outline(const Piece& piece) { return least_turn(rim_pattern(piece)); }

std::string kind_name(const Piece& outline) {
  const int rims = rim_sides(outline);
  if (rims == 2 && outline[up] == outline[down]) return "pieces with the rim on opposite sides";
  constexpr std::array names{"inner pieces", "edge pieces", "corner pieces", "pieces with three rim sides",
                             "pieces with four rim sides"};
  return names.at(rims);
}

std::vector<std::string> wrong_kinds(const Puzzle& puzzle, bool none_spare) {
  std::map<Piece, std::pair<int, int>> needed_and_held;
  for (const Square square : all_squares(puzzle.size)) {
    ++needed_and_held[outline(rim_pattern(puzzle.size, square))].first;
  }
  for (const Piece& piece : puzzle.pieces) ++needed_and_held[outline(piece)].second;
  std::vector<std::string> reasons;
  for (const auto& [kind, counts] : needed_and_held) {
    const auto [needed, held] = counts;
    if (held < needed || (none_spare && held > needed)) {
      reasons.push_back(concat("it needs ", needed, " ", kind_name(kind), " and there are ", held));
    }
  }
  return reasons;
}

/// Empty where an odd colour proves nothing: a side may then face outwards, or be on a spare piece.
std::vector<Colour> unpaired_colours(const Puzzle& puzzle) {
  if (!puzzle.has_rim || std::ssize(puzzle.pieces) > puzzle.size.squares()) return {};
  std::map<Colour, int> occurrences;
  for (const Piece& piece : puzzle.pieces) {
    for (const Colour colour : piece) ++occurrences[colour];
  }
  std::vector<Colour> odd;
  for (const auto& [colour, times] : occurrences) {
    const auto half = occurrences.find(partner_of(puzzle.match, colour));
    const bool is_left =
        half == occurrences.end() || (half->first == colour ? times % 2 != 0 : times > half->second);
    if (colour != Colour::rim && is_left) odd.push_back(colour);
  }
  return odd;
}

[[noreturn]] void refuse(const Puzzle& puzzle, const std::string& reason) {
  throw InputError(concat("the pieces cannot fill a ", to_string(puzzle.size), " board: ", reason));
}

}  // namespace

void check_fillable(const Puzzle& puzzle) {
  ColourNames own_numbers;
  for (std::size_t colour = 0; colour < own_numbers.size(); ++colour)
    own_numbers[colour] = std::to_string(signed_colour(puzzle.match, static_cast<Colour>(colour)));
  detail::check_fillable(puzzle, own_numbers);
}

void detail::check_piece_kinds(const Puzzle& puzzle) {
  check_size(puzzle.size);
  const auto spare = std::ssize(puzzle.pieces) - puzzle.size.squares();
  if (spare < 0)
    refuse(puzzle,
           concat("it needs ", puzzle.size.squares(), " pieces and there are ", puzzle.pieces.size()));
  if (!puzzle.has_rim) return;
  if (const auto reasons = wrong_kinds(puzzle, spare == 0); !reasons.empty()) refuse(puzzle, listed(reasons));
}

bool detail::rim_closes(const Puzzle& puzzle) { return puzzle.has_rim && wrong_kinds(puzzle, false).empty(); }

bool detail::colours_can_pair(const Puzzle& puzzle) { return unpaired_colours(puzzle).empty(); }

void detail::check_fillable(const Puzzle& puzzle, const ColourNames& colour_names) {
  check_piece_kinds(puzzle);
  std::vector<std::string> odd;
  for (const Colour colour : unpaired_colours(puzzle)) odd.push_back(colour_names[static_cast<int>(colour)]);
  if (!odd.empty()) {
    refuse(puzzle, "colours " + listed(odd) +
                       (puzzle.match == Match::halves
                            ? " occur more often than their other halves"
                            : " occur an odd number of times, but every join takes two of a colour"));
  }
}

}  // namespace edgematch
