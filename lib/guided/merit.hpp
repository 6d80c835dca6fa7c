#pragma once

// Merit is a sum over the colours: for each, the logarithm of the ways to pair off its sides on the free
// pieces, with each other and with the open joins that wait for it. Those two numbers are the colour's stock.
#include "guided/constants.hpp"
#include "guided/side_lists.hpp"
#include "opencl/exchange.hpp"

namespace edgematch::detail {

#include "kernels/guided/guided.h"

/// A colour's stock, as an index into a MeritTable: each free side adds `step`, and each open join adds 1.
using Stock = std::uint32_t;

struct MeritTable {
  /// `most_joins` is the most that can be open with one colour at once.
  MeritTable(const CheckedProblem& problem, const SideLists& lists, int most_joins,
             const guided::MeritSettings& settings);

  [[nodiscard]] std::size_t stocks() const { return gains.size() / STOCK_CHANGES; }
  /// What a change, such as SIDE_CLOSES, adds to the merit, and to the stock.
  [[nodiscard]] int gain(int change, Stock before) const { return gains[before * STOCK_CHANGES + change]; }
  [[nodiscard]] int shift(int change) const { return change == JOIN_LOST ? -1 : change - SIDE_ALONE - step; }

  int step = 0;
  /// By colour, true if it can meet away from the frame.
  std::vector<bool> is_inner;
  /// Each colour's stock before any move.
  std::vector<Stock> first_stocks;
  std::vector<std::int16_t> gains;
};

/// For each side of an open square that faces a hint, the hint's colour there. The others are blank.
std::array<ColourIndex, 4> hinted_colours(const CheckedProblem& problem, const SideLists& lists,
                                          Square square);

}  // namespace edgematch::detail
