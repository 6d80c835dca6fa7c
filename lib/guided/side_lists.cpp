#include "guided/side_lists.hpp"

#include <set>

#include "edgematch/errors.hpp"
#include "plan/symmetries.hpp"

namespace edgematch::detail {
namespace {

/// Returns the number of colours, with the blank one.
int number_colours(const Puzzle& puzzle, std::span<ColourIndex> index_of_colour) {
  std::set<Colour> colours;
  for (const Piece& piece : puzzle.pieces) colours.insert(piece.begin(), piece.end());
  // A move is named by a side that is not blank, and the piece for a board of one square is all rim.
  if (puzzle.has_rim && puzzle.size.squares() > 1) colours.erase(Colour::rim);
  if (colours.size() > max_colours) throw InputError("256 colours are more than the limit of 255");
  int count = 1;
  for (const Colour colour : colours)
    index_of_colour[static_cast<int>(colour)] = static_cast<ColourIndex>(count++);
  return count;
}

}  // namespace

SideLists::SideLists(const CheckedProblem& problem) : upward_side(4 * problem.puzzle.pieces.size()) {
  const auto upward_colour = [&](Move move) {
    return index_of(problem.puzzle.shown(placement_of(move))[up]);
  };
  std::vector<std::vector<Move>> by_colour(number_colours(problem.puzzle, index_of_colour));
  std::size_t longest = 0;
  for (const int piece : problem.pool) {
    for (Move move = make_move(piece, 0); piece_of(move) == piece; ++move) {
      if (upward_colour(move) == 0) continue;
      by_colour[upward_colour(move)].push_back(move);
      longest = std::max(longest, by_colour[upward_colour(move)].size());
    }
  }

  // The top bit of each word stays unused, as the place where a cursor starts.
  word_shift = longest < 32 ? 5 : 6;
  const std::size_t per_word = word_bits() - 1;
  for (const auto& moves : by_colour) {
    const std::size_t first = colour_of_word.size();
    colour_of_word.resize(first + std::max<std::size_t>((moves.size() + per_word - 1) / per_word, 1),
                          static_cast<ColourIndex>(first_word.size()));
    first_word.push_back(static_cast<std::uint16_t>(first));
    for (std::size_t i = 0; i < moves.size(); ++i)
      upward_side[moves[i]] = static_cast<SideNumber>((first + i / per_word) * word_bits() + i % per_word);
  }
  first_word.push_back(static_cast<std::uint16_t>(colour_of_word.size()));

  clockwise.resize(colour_of_word.size() << word_shift);
  upward_move.resize(clockwise.size());
  next_twin.resize(clockwise.size());
  free_at_start.resize(words());
  for (auto& table : next_to) table.resize(colour_of_word.size() * colours());
  for (const auto& twins : twin_groups(problem)) {
    for (std::size_t copy = 0; copy < twins.size(); ++copy) {
      for (int turns = 0; turns < 4; ++turns) {
        const SideNumber side = upward_side[make_move(twins[copy], turns)];
        if (side == 0) continue;
        upward_move[side] = make_move(twins[copy], turns);
        for (int i = 0; i < 4; ++i)
          clockwise[side][i] = upward_side[make_move(twins[copy], (turns + 4 - i) % 4)];
        if (copy == 0) flip(free_at_start, side);
        if (copy + 1 < twins.size())
          next_twin[side] =
              std::ranges::max(std::span(upward_side).subspan(make_move(twins[copy + 1], 0), 4));
        for (const int before : {0, 1}) {
          const ColourIndex other = colour_of(clockwise[side][1 + 2 * before]);
          if (other != 0)
            next_to[before][(side >> word_shift) * colours() + other] |= std::uint64_t{1}
                                                                         << side % word_bits();
        }
      }
    }
  }
}

bool SideLists::has_twins() const {
  return std::any_of(next_twin.begin(), next_twin.end(), [](SideNumber side) { return side != 0; });
}

SideSet SideLists::sides_facing(std::span<const Move> moves, Side direction) const {
  SideSet sides(words());
  for (const Move move : moves)
    flip(sides, upward_side[make_move(piece_of(move), (move + 4 - direction) % 4)]);
  sides[0] = 0;
  return sides;
}

}  // namespace edgematch::detail
