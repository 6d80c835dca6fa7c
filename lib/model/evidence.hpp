#pragma once

// Signs that a list of pieces has been read in the right way.
#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// The rectangle that has this many squares and rim sides, with the longer side as its width. Failing that, a
/// square, whose rim can then be faulted in detail.
std::optional<Size> size_by_rim(std::size_t pieces, std::size_t rim_sides);

/// All false for a board one square wide, whose pieces have the rim on opposite sides.
struct FrameSigns {
  /// No piece has the rim on opposite sides.
  bool has_corners = false;
  /// Each colour is as often before a rim side as after one.
  bool pairs_up = false;
  /// The colours along the frame occur nowhere else. That is usual, but not needed.
  bool has_own_colours = false;
};
FrameSigns frame_signs(const std::vector<Piece>& pieces);

/// True if the pieces have a rim of the right corners and edges: as they lie, unless they turn.
bool frame_closes(const Puzzle& puzzle);
/// Why the frame cannot be laid, beyond the reasons of `check_fillable`. Empty if nothing shows that.
std::string frame_fault(const Puzzle& puzzle);

/// False if a quick look proves that the pieces cannot fill the board as they lie, whatever faces outwards.
bool may_fill_unturned(const Puzzle& puzzle);

}  // namespace edgematch::detail
