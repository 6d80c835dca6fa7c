#pragma once

#include <bitset>

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// A bit for each piece, and one for the dummy piece that follows the last.
using PieceSet = std::bitset<max_pieces + 1>;

}  // namespace edgematch::detail
