#pragma once

#include "plan/tree.hpp"

namespace edgematch::detail {

/// Where the mask kernel keeps each piece: no two moves of a bucket share a position, whatever their words.
struct BitPositions {
  int words = 0;
  /// For each piece.
  std::vector<int> word;
  /// For each piece, a mask of its one or two bits; 0 if devices never place it.
  std::vector<std::uint32_t> bits;
  /// For each move.
  std::vector<int> position;
};

/// Empty if the buckets are too long, or a move would have to toggle more than two bits.
std::optional<BitPositions> find_bit_positions(const Tree& tree, int most_words);

}  // namespace edgematch::detail
