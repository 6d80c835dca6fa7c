#pragma once

// The moves for one kind of square, listed by the colours of its keys: up to two sides that must match open
// joins. A blank key stands for any colour, so the same lists serve a side that faces a hole, or that is to
// be mismatched. A stage sorts each list by its own losses, but they all share this layout.
#include <span>

#include "guided/piece_groups.hpp"

namespace edgematch::detail {

using KeyColours = std::array<ColourIndex, 2>;

class MoveLists {
 public:
  struct List {
    /// Lists are padded to whole quads of moves.
    std::uint16_t first_quad = 0;
    /// The phase in which a board with no blank key reads this list. Its bits are the keys that are blank.
    std::uint8_t phase = 0;
    std::vector<GroupMove> moves;
  };

  MoveLists(const PieceGroups& groups, std::span<const GroupMove> moves, std::span<const Side> keys);

  [[nodiscard]] static int colour_bits(const PieceGroups& groups);
  [[nodiscard]] const std::vector<GroupMove>& moves_for(KeyColours colours) const {
    return lists_[list_of_[colours[0] << colour_bits_ | colours[1]]].moves;
  }
  /// The first is empty, and the others follow by their phases.
  [[nodiscard]] const std::vector<List>& lists() const { return lists_; }
  /// Each list as a kernel names it, by the colours of the keys.
  [[nodiscard]] std::vector<std::uint32_t> names() const;

 private:
  int colour_bits_;
  std::vector<List> lists_;
  std::vector<std::uint16_t> list_of_;
};

}  // namespace edgematch::detail
