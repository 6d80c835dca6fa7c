#pragma once

// A merit that is quick enough for the exact kernels. Free pieces that have few colours between them fit
// together in more ways, and the sum of the squares of each colour's free sides is then large.
//
// The logarithm of the ways to pair off n sides is about n ln n / 2, which curves most near 0. A square
// curves alike everywhere, and so gives too little for using a colour up. A second term makes up for that:
// each count's distance from a small number. Nvidia's cards have one instruction for each term of four
// colours.
#include <array>
#include <cstdint>
#include <cstdlib>
#include <span>
#include <vector>

#include "model/grid.hpp"

namespace edgematch::detail {

/// By level, the least merit of a node.
using MeritCuts = std::vector<std::uint32_t>;

struct SideMerit {
  static constexpr int most_colours = 16;
  /// By colour, a number of sides times that colour's weight.
  using Sides = std::array<std::uint8_t, most_colours>;

  /// Weights make the largest count nearly 255 at the root, so these suit any puzzle.
  static constexpr int scarce = 40;
  static constexpr int scarcity_weight = 128;

  [[nodiscard]] static int of_colour(int count) {
    return count * count + scarcity_weight * std::abs(count - scarce);
  }
  [[nodiscard]] std::uint32_t of(std::span<const Move> path) const {
    Sides sides = root;
    for (const Move move : path) {
      for (int colour = 0; colour < most_colours; ++colour) sides[colour] -= by_piece[piece_of(move)][colour];
    }
    std::uint32_t merit = 0;
    for (const int count : sides) merit += of_colour(count);
    return merit;
  }

  Sides root{};
  std::vector<Sides> by_piece{};
  /// The mean merit of each level, if pieces are drawn at random. Kernels are tested with these as cuts.
  MeritCuts usual{};
};

}  // namespace edgematch::detail
