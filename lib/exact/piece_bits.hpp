#pragma once

#include "plan/tree.hpp"

namespace edgematch::detail {

/// The mask and batch kernels find the free moves of a bucket with one AND, so each move there needs a bit of
/// its own. A piece that is in one bucket in two different turns therefore has two bits.
struct PieceBits {
  explicit PieceBits(const Tree& tree);

  /// For each piece; 0 if devices never place it.
  std::vector<int> count;
  /// For each move, which of its piece's bits stands for it.
  std::vector<int> index;
};

}  // namespace edgematch::detail
