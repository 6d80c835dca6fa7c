#include "guided/merit.hpp"

#include <cmath>

namespace edgematch::detail {
namespace {

/// Appends a colour's merit for each stock: every number of free sides up to `most_sides`, with every number
/// of open joins below `step`.
void add_merits(std::vector<int>& merits, int most_sides, int step, double looseness,
                double open_join_share) {
  // `ways` holds the logarithms of the numbers of pairings. The recurrence takes one open join, or one side
  // if there is no join: it either stays unmatched, or is paired with one of the free sides.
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
    for (int joins = 0; joins < step; ++joins) {
      const double nats = std::lerp(at(std::max(sides - joins, 0), 0), at(sides, joins), open_join_share);
      merits.push_back(static_cast<int>(std::lround(nats * guided::merit_unit)));
    }
  }
}

std::vector<bool> inner_colours(const Puzzle& puzzle, const SideLists& lists) {
  std::vector<bool> is_inner(lists.colours());
  for (const Piece& piece : puzzle.pieces) {
    for (const Side side : all_sides) {
      if (!puzzle.has_rim || (piece[(side + 1) % 4] != Colour::rim && piece[(side + 3) % 4] != Colour::rim))
        is_inner[lists.index_of(piece[side])] = true;
    }
  }
  return is_inner;
}

}  // namespace

std::array<ColourIndex, 4> hinted_colours(const CheckedProblem& problem, const SideLists& lists,
                                          Square square) {
  std::array<ColourIndex, 4> colours{};
  for (const Side side : all_sides) {
    const auto next = neighbour(problem.puzzle.size, square, side);
    if (const auto hint = next ? problem.hinted[*next] : std::nullopt)
      colours[side] = lists.index_of(problem.puzzle.shown(*hint)[opposite(side)]);
  }
  return colours;
}

MeritTable::MeritTable(const CheckedProblem& problem, const SideLists& lists, int most_joins,
                       const guided::MeritSettings& settings)
    // A move may open its own four joins before it closes any.
    : step(most_joins + 5), is_inner(inner_colours(problem.puzzle, lists)), first_stocks(lists.colours()) {
  std::vector<int> free_sides(lists.colours());
  for (const int piece : problem.pool) {
    for (const Colour colour : problem.puzzle.pieces[piece]) ++free_sides[lists.index_of(colour)];
  }
  for (const Square square : problem.open) {
    for (const ColourIndex colour : hinted_colours(problem, lists, square)) ++first_stocks[colour];
  }

  // Rim sides change the blank colour's stock, which has no merit. Kernels reset it after each move, so it
  // needs room for only four changes each way.
  first_stocks[0] = 5 * (step + 1);
  std::vector<int> merits(std::size_t{9} * (step + 1) + 1);
  for (const bool inner : {false, true}) {
    int most_sides = 0;
    for (int colour = 1; colour < lists.colours(); ++colour) {
      if (is_inner[colour] != inner) continue;
      first_stocks[colour] += narrow(merits.size()) + free_sides[colour] * step;
      most_sides = std::max(most_sides, free_sides[colour]);
    }
    add_merits(merits, most_sides, step, inner ? settings.inner_looseness : settings.frame_looseness,
               settings.open_join_share);
  }

  // An entry for a change that would leave a colour's range of stocks is junk, but no move makes such a
  // change.
  for (int stock = 0; stock < std::ssize(merits); ++stock) {
    for (int change = 0; change < STOCK_CHANGES; ++change)
      gains.push_back(static_cast<std::int16_t>(merits[std::max(stock + shift(change), 0)] - merits[stock]));
  }
}

}  // namespace edgematch::detail
