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
  /// The sum of a caller's weights takes the place of two colours.
  static constexpr int most_colours_with_weights = most_colours - 2;
  /// By colour, a number of sides times that colour's weight.
  using Sides = std::array<std::uint8_t, most_colours>;

  /// Weights make the largest count nearly 255 at the root, so these suit any puzzle.
  static constexpr int scarce = 40;
  static constexpr int scarcity_weight = 128;

  [[nodiscard]] static int of_colour(int count) {
    return count * count + scarcity_weight * std::abs(count - scarce);
  }
  /// `weight` is the sum of the weights of the moves.
  [[nodiscard]] std::uint32_t of(std::span<const Move> path, std::uint32_t weight) const {
    Sides sides = root;
    for (const Move move : path) {
      for (int colour = 0; colour < most_colours; ++colour) sides[colour] -= by_piece[piece_of(move)][colour];
    }
    std::uint32_t merit = per_weight * weight;
    for (const int count : sides) merit += of_colour(count);
    return merit;
  }
  [[nodiscard]] std::uint32_t of(std::span<const Move> path) const {
    std::uint32_t weight = 0;
    for (std::size_t level = 0; level < path.size() && !weights.empty(); ++level)
      weight += weights[level * weighed_moves() + path[level]];
    return of(path, weight);
  }
  [[nodiscard]] std::size_t weighed_moves() const { return weights.empty() ? 0 : 4 * by_piece.size(); }

  Sides root{};
  std::vector<Sides> by_piece{};
  /// A caller's, by level and move, or none. Those of a path must add up to less than 2^16.
  std::vector<std::uint16_t> weights{};
  /// The merit that a weight of 1 adds.
  int per_weight = 0;
  /// The mean merit of each level, if pieces are drawn at random. Kernels are tested with these as cuts.
  MeritCuts usual{};
};

}  // namespace edgematch::detail
