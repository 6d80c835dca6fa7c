#include "guided/merit.hpp"

#include <cmath>

namespace edgematch::detail {
namespace {

/// The parts of a stock's merit, in nats.
struct Worth {
  /// Where each open join just uses up a free side, and where the ways to close it count in full.
  double without_joins = 0;
  double with_joins = 0;
  /// The convexity, less the cost of the open joins.
  double bonus = 0;
};

/// The steps in which the share of open joins rises.
constexpr int rising_bands = 16;

/// The logarithms of the ways to pair off each stock of a colour: every number of free sides up to
/// `most_sides`, with every number of open joins below `step`.
std::vector<double> pairings(int most_sides, int step, double looseness) {
  // The recurrence takes one open join, or one side if there is no join: it either stays unmatched, or is
  // paired with one of the free sides.
  std::vector<double> ways(static_cast<std::size_t>(most_sides + 1) * step);
  const double loose = std::log(looseness);
  const auto sum = [](double a, double b) { return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b))); };
  const auto at = [&](int sides, int joins) -> double& { return ways[sides * step + joins]; };
  for (int sides = 0; sides <= most_sides; ++sides) {
    if (sides > 0) at(sides, 0) = loose + at(sides - 1, 0);
    if (sides > 1) at(sides, 0) = sum(at(sides, 0), std::log(sides - 1) + at(sides - 2, 0));
    for (int joins = 1; joins < step; ++joins) {
      at(sides, joins) = loose + at(sides, joins - 1);
      if (sides > 0) at(sides, joins) = sum(at(sides, joins), std::log(sides) + at(sides - 1, joins - 1));
    }
  }
  return ways;
}

std::vector<bool> inner_colours(const Puzzle& puzzle, const PieceGroups& groups) {
  std::vector<bool> is_inner(groups.colours);
  for (const Piece& piece : puzzle.pieces) {
    for (const Side side : all_sides) {
      if (!puzzle.has_rim || (piece[(side + 1) % 4] != Colour::rim && piece[(side + 3) % 4] != Colour::rim))
        is_inner[groups.index_of(piece[side])] = true;
    }
  }
  return is_inner;
}

}  // namespace

std::uint32_t hinted_colours(const CheckedProblem& problem, const PieceGroups& groups, Square square) {
  std::uint32_t colours = 0;
  const FixedColours fixed = fixed_colours_at(problem, square);
  for (const Side side : all_sides) {
    if (const auto colour = fixed[side]) colours |= std::uint32_t{groups.index_of(*colour)} << 8U * side;
  }
  return colours;
}

MeritTable::MeritTable(const CheckedProblem& problem, const PieceGroups& groups, int most_joins,
                       int widest_level, const FullRecipe& recipe, double scale)
    // A move may open its own four joins before it closes any.
    : step(most_joins + 5),
      is_inner(inner_colours(problem.puzzle, groups)),
      empty_stocks(groups.colours),
      first_stocks(groups.colours) {
  std::vector<int> sides(groups.colours);
  std::vector<int> joins(groups.colours);
  for (int group = 0; group < std::ssize(groups.pieces); ++group) {
    for (const Side side : all_sides)
      sides[groups.colour(make_move(group, 0), side)] += static_cast<int>(groups.pieces[group].size());
  }
  for (const Square square : problem.open) {
    for (const Side side : all_sides) ++joins[colour_on(hinted_colours(problem, groups, square), side)];
  }
  std::vector<Worth> worths;
  for (const bool inner : {false, true}) {
    int most_sides = 1;
    int colours = 0;
    for (int colour = 1; colour < groups.colours; ++colour) {
      if (is_inner[colour] != inner) continue;
      empty_stocks[colour] = static_cast<Stock>(worths.size());
      first_stocks[colour] = stock_of(colour, sides[colour], joins[colour]);
      most_sides = std::max(most_sides, sides[colour]);
      ++colours;
    }
    const auto ways = pairings(most_sides, step, inner ? recipe.inner_looseness : recipe.frame_looseness);
    const double join_cost = recipe.open_join_cost * std::log(std::max(colours, 1));
    const double convexity = inner ? recipe.convexity / (2.0 * most_sides) : 0;
    for (int stock = 0; stock < std::ssize(ways); ++stock) {
      const int open = stock % step;
      const int spare = std::max(stock / step - open, 0);
      worths.push_back({ways[static_cast<std::size_t>(spare) * step], ways[stock],
                        convexity * spare * spare - open * join_cost});
    }
  }
  stocks = static_cast<Stock>(worths.size());

  const int last_band = recipe.open_join_rise == 0 ? 0 : rising_bands;
  for (int band = 0; band <= last_band; ++band) {
    const double share = recipe.open_join_share + recipe.open_join_rise * band / rising_bands;
    for (const Worth& worth : worths) {
      const double nats = std::lerp(worth.without_joins, worth.with_joins, share) + worth.bonus;
      merits.push_back(static_cast<int>(std::lround(scale * nats * merit_unit)));
    }
  }
  const auto levels = static_cast<int>(problem.open.size());
  const auto first_level = static_cast<int>(recipe.rise_from * widest_level);
  for (int depth = 0; depth <= levels; ++depth) {
    const int band = depth > first_level ? (depth - first_level) * last_band / (levels - first_level) : 0;
    first_merits.push_back(band * stocks);
  }
}

}  // namespace edgematch::detail
