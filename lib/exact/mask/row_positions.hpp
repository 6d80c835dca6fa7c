#pragma once

#include "exact/mask/bit_positions.hpp"

namespace edgematch::detail {

/// To save a word, a piece of word 0 may have its second bit in a word that is not stored: word 0, rotated
/// left by one. That follows the others.
struct RowPositions : BitPositions {
  /// For each move, the word in which its bit is found.
  std::vector<int> word_shown;
  bool has_rotated_word = false;
};

/// Bit positions in which no two moves of a row are alike. A piece has more than one bit if two of its moves
/// share a row. The bits of a piece and its twins lie within `room - words` positions of one word, counted
/// round its ends. Empty if none were found.
std::optional<RowPositions> find_row_positions(const Tree& tree, const std::vector<std::vector<Move>>& rows,
                                               int most_words, int room);

}  // namespace edgematch::detail
