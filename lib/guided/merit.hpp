#pragma once

// Merit is a sum over the colours: for each, the logarithm of the ways to pair off its sides on the free
// pieces, with each other and with the open joins that wait for it. Those two numbers are the colour's stock.
#include "guided/piece_groups.hpp"
#include "guided/recipe.hpp"

namespace edgematch::detail {

/// Kernels work in whole numbers, so a merit is counted in these parts of one natural logarithm (a nat).
inline constexpr int merit_unit = 256;

/// A colour's stock, as an index into a MeritTable: each free side adds `step`, and each open join adds 1.
using Stock = std::uint32_t;

/// A move uses up each side of its piece, which closes a join with a match, matches nothing, or opens a join.
/// A join is lost if the move closes it with another colour, or with a hole.
enum StockChange : std::uint8_t { side_closes, side_alone, side_opens, join_lost };

struct MeritTable {
  /// `most_joins` is the most that can be open with one colour at once. The tree is widest at `widest_level`.
  MeritTable(const CheckedProblem& problem, const PieceGroups& groups, int most_joins, int widest_level,
             const FullRecipe& recipe, double scale);

  [[nodiscard]] Stock after(StockChange change, Stock stock) const {
    return stock + (change == join_lost ? -1 : change - side_alone - step);
  }
  [[nodiscard]] int merit_of(Stock stock, std::size_t depth) const {
    return merits[first_merits[depth] + stock];
  }
  [[nodiscard]] int gain(StockChange change, Stock stock, std::size_t depth) const {
    return merit_of(after(change, stock), depth) - merit_of(stock, depth);
  }
  [[nodiscard]] Stock stock_of(int colour, int sides, int joins) const {
    return empty_stocks[colour] + sides * step + joins;
  }
  [[nodiscard]] int sides_in(int colour, Stock stock) const {
    return static_cast<int>(stock - empty_stocks[colour]) / step;
  }
  [[nodiscard]] int joins_in(int colour, Stock stock) const {
    return static_cast<int>(stock - empty_stocks[colour]) % step;
  }

  int step = 0;
  /// By colour: whether it can meet away from the frame, its stock with no side and no join, and its stock
  /// before any move.
  std::vector<bool> is_inner;
  std::vector<Stock> empty_stocks;
  std::vector<Stock> first_stocks;
  Stock stocks = 0;
  /// Open joins may count for more at later depths. So there is a merit for each stock in each of a few bands
  /// of depths, and `first_merits` says for each depth where its band starts.
  std::vector<int> merits;
  std::vector<std::uint32_t> first_merits;
};

/// A byte for each side of an open square: the colour of the hint that it faces, or else blank.
std::uint32_t hinted_colours(const CheckedProblem& problem, const PieceGroups& groups, Square square);

}  // namespace edgematch::detail
