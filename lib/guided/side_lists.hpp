#pragma once

// The sides of the free pieces, numbered so that those of one colour are neighbouring bits. A set of moves is
// then a few words: see kernels/guided/guided_board.cl.
#include <span>

#include "model/checked_problem.hpp"
#include "model/grid.hpp"

namespace edgematch::detail {

/// Names one side of one piece, as `word_bits * word + bit`. Side 0 is blank: it stands for the rim's sides,
/// and for a hole.
using SideNumber = std::uint16_t;
/// A bit for each side, in words of which only `word_bits` are used.
using SideSet = std::vector<std::uint64_t>;
/// A colour, renumbered from 1. Colour 0 is blank.
using ColourIndex = std::uint8_t;

struct SideLists {
  /// Throws InputError if the puzzle has more colours than the limit.
  explicit SideLists(const CheckedProblem& problem);

  [[nodiscard]] int words() const { return first_word.back(); }
  [[nodiscard]] int colours() const { return static_cast<int>(first_word.size()) - 1; }
  [[nodiscard]] ColourIndex colour_of(SideNumber side) const { return colour_of_word[side >> word_shift]; }
  [[nodiscard]] ColourIndex index_of(Colour colour) const {
    return index_of_colour[static_cast<int>(colour)];
  }
  /// The colours of a piece clockwise from this side, a byte each.
  [[nodiscard]] std::uint32_t colours_from(SideNumber side) const {
    std::uint32_t colours = 0;
    for (unsigned i = 0; i < 4; ++i) colours |= std::uint32_t{colour_of(clockwise[side][i])} << 8 * i;
    return colours;
  }
  [[nodiscard]] int word_bits() const { return 1 << word_shift; }
  [[nodiscard]] bool has_twins() const;

  void flip(SideSet& sides, SideNumber side) const {
    sides[side >> word_shift] ^= std::uint64_t{1} << (side & (word_bits() - 1));
  }
  /// The sides that these moves lay in this direction.
  [[nodiscard]] SideSet sides_facing(std::span<const Move> moves, Side direction) const;
  [[nodiscard]] Move move_laying(SideNumber side, Side direction) const {
    return make_move(piece_of(upward_move[side]), (upward_move[side] + direction) % 4);
  }

  int word_shift = 0;
  std::array<ColourIndex, max_colours + 1> index_of_colour{};
  /// Each colour's first word of sides. A last element has the number of words.
  std::vector<std::uint16_t> first_word;
  std::vector<ColourIndex> colour_of_word;

  // By side.
  /// The side itself, and the three sides that follow it clockwise on its piece.
  std::vector<std::array<SideNumber, 4>> clockwise;
  std::vector<Move> upward_move;
  /// A side of the twin that becomes free once this piece is used, or else blank.
  std::vector<SideNumber> next_twin;

  /// By move, the side that it lays upwards.
  std::vector<SideNumber> upward_side;
  /// The sides of the pieces that may be placed first. Of a group of twins, that is only the first.
  SideSet free_at_start;
  /// At `word * colours() + colour`: in table 0 the sides whose next side clockwise has that colour, and in
  /// table 1 those whose previous side has it.
  std::array<std::vector<std::uint64_t>, 2> next_to;
};

}  // namespace edgematch::detail
