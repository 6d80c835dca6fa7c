#pragma once

// The free pieces, as the guided search sees them. Twins are one group, so that a beam does not fill with
// copies of one board.
#include <map>

#include "model/checked_problem.hpp"
#include "model/grid.hpp"

namespace edgematch::detail {

/// A turned piece of a group: four times the group's index, plus the turns of its first piece.
using GroupMove = std::uint16_t;
/// A colour, renumbered from 1. Colour 0 is blank: the rim, a hole, or no demand.
using ColourIndex = std::uint8_t;

struct PieceGroups {
  /// Leaves out the pieces that suit no open square. Throws InputError if the puzzle has more colours than
  /// the limit.
  PieceGroups(const CheckedProblem& problem, bool has_hole);

  [[nodiscard]] ColourIndex index_of(Colour colour) const {
    return index_of_colour[static_cast<int>(colour)];
  }
  [[nodiscard]] ColourIndex colour(GroupMove move, Side side) const {
    return static_cast<ColourIndex>(colour_on(shown[move], side));
  }
  [[nodiscard]] bool is_hole(GroupMove move) const { return hole == move; }
  /// The same move in the terms of the problem, with the group's first piece.
  [[nodiscard]] Move first_piece_in(GroupMove move) const {
    return make_move(pieces[piece_of(move)].front(), move % 4);
  }
  /// The same with the group's first piece that is not used.
  [[nodiscard]] Move first_unused(const SquareMoves& moves, GroupMove move, const PieceSet& used) const;

  std::array<ColourIndex, max_colours + 1> index_of_colour{};
  /// With the blank one.
  int colours = 0;
  /// Each group's pieces.
  std::vector<std::vector<int>> pieces;
  /// The bits that hold the number of free pieces in a group: a power of two.
  int count_bits = 1;
  /// By move, a byte for each side's colour. The groups are padded to a power of two, which the kernel needs.
  std::vector<std::uint32_t> shown;
  /// The last move, if holes are allowed.
  std::optional<GroupMove> hole;
  /// By the kind of square that takes them.
  std::map<int, std::vector<GroupMove>> moves_by_kind;
  std::map<Role, GroupMove> move_by_role;
};

}  // namespace edgematch::detail
