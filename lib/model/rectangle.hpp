#pragma once

#include <span>

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

struct Rectangle {
  Square top_left{};
  Size size{};

  [[nodiscard]] Square bottom_right() const {
    return {top_left.row + size.height - 1, top_left.column + size.width - 1};
  }
  /// Row by row.
  [[nodiscard]] std::vector<Square> squares() const { return rectangle(top_left, bottom_right()); }
  /// Such as E5:F6.
  [[nodiscard]] std::string name() const { return to_string(top_left) + ":" + to_string(bottom_right()); }
};

/// The smallest that holds the squares; with none, the whole board. Throws InputError if one is off the
/// board.
Rectangle rectangle_around(std::span<const Square> squares, Size board);

}  // namespace edgematch::detail
