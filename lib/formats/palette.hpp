#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>

#include "model/grid.hpp"

namespace edgematch::detail {

struct Rgb {
  unsigned red, green, blue;

  [[nodiscard]] bool is_light() const { return 3 * red + 6 * green + blue > 1400; }
};

/// 23 paints and 12 patterns, so that no two of 255 colours have both alike.
inline constexpr int patterns = 12;

/// The two halves of a colour share their paint and pattern.
inline int motif_number(const Puzzle& puzzle, Colour colour) {
  return std::abs(signed_colour(puzzle.match, colour));
}

inline Rgb paint_of(const Puzzle& puzzle, Colour colour) {
  constexpr std::array<std::uint32_t, 23> paints{0xF2A541, 0x3D7EC9, 0x5BB85D, 0xE87EA1, 0x8661C1, 0xF4E04D,
                                                 0x2BB3B1, 0xA85B32, 0x9FD3F2, 0x1F4E79, 0xC5E384, 0xB5338A,
                                                 0xFFD8B1, 0x2E6E3E, 0xD0B8F0, 0x8C8A22, 0xE8643C, 0xA8F0D1,
                                                 0x6E2440, 0xF7F3E3, 0x4B3F9E, 0xC9A66B, 0x14707A};
  const std::uint32_t rgb =
      puzzle.has_rim && colour == Colour::rim ? 0x8A8D91 : paints[(motif_number(puzzle, colour) + 22) % 23];
  return {rgb >> 16U, rgb >> 8U & 255U, rgb & 255U};
}

/// Users' text as XML text. What XML cannot hold is replaced.
std::string xml_text(std::string_view text);

}  // namespace edgematch::detail
