#pragma once

#include "exact/mask/bit_positions.hpp"

namespace edgematch::detail {

/// Bit positions in which no two moves of a row are alike. A piece has more than one bit if two of its moves
/// share a row. The bits of a piece and its twins lie within `room - words` positions of one word, counted
/// round its ends. Empty if none were found.
std::optional<BitPositions> find_row_positions(const Tree& tree, const std::vector<std::vector<Move>>& rows,
                                               int most_words, int room);

}  // namespace edgematch::detail
