#include "guided/strategy_choice.hpp"

#include <map>

namespace edgematch::detail {
namespace {

constexpr int widest_band = 6;

struct Palette {
  std::set<Colour> colours;
  PieceSet pieces;
  /// Away from the frame, and along it.
  std::array<int, 2> sides{};

  [[nodiscard]] double density() const {
    return (sides[0] + sides[1]) / std::max(static_cast<double>(pieces.count()), 1.0);
  }
  [[nodiscard]] double merit() const { return (sides[0] + sides[1]) * density(); }
  [[nodiscard]] Palette with(const Palette& other) const {
    Palette both{colours, pieces | other.pieces, {sides[0] + other.sides[0], sides[1] + other.sides[1]}};
    both.colours.insert(other.colours.begin(), other.colours.end());
    return both;
  }
};

using Fits = std::function<bool(const Palette&)>;

/// The densest of the palettes that have one more colour than one of these.
std::vector<Palette> widened(const std::vector<Palette>& palettes, const std::map<Colour, Palette>& singles,
                             const Fits& fits) {
  constexpr std::size_t most_kept = 32;
  std::vector<Palette> wider;
  std::set<std::set<Colour>> seen;
  for (const Palette& palette : palettes) {
    for (const auto& [colour, single] : singles) {
      if (palette.colours.contains(colour)) continue;
      Palette both = palette.with(single);
      if (fits(both) && seen.insert(both.colours).second) wider.push_back(std::move(both));
    }
  }
  std::stable_sort(wider.begin(), wider.end(),
                   [](const Palette& a, const Palette& b) { return a.density() > b.density(); });
  wider.resize(std::min(wider.size(), most_kept));
  return wider;
}

FillOrder banded_order(const CheckedProblem& problem, Sweep sweep, int band) {
  Size size = problem.puzzle.size;
  if (sweep.by_columns) std::swap(size.width, size.height);
  const auto rank = [&](Square square) {
    int line = sweep.from_bottom ? problem.puzzle.size.height - 1 - square.row : square.row;
    int place = sweep.from_right ? problem.puzzle.size.width - 1 - square.column : square.column;
    if (sweep.by_columns) std::swap(line, place);
    const int into_band = line - (size.height - band);
    const int into_corner = place - (size.width - band);
    if (into_band < 0) return std::array{0, line, place, 0};
    if (into_corner < 0) return std::array{1, place, line, 0};
    return std::array{2, std::min(into_band, into_corner), into_band < into_corner ? 1 : 0,
                      into_band + into_corner};
  };
  FillOrder order = problem.open;
  std::sort(order.begin(), order.end(), [&](Square a, Square b) { return rank(a) < rank(b); });
  return order;
}

}  // namespace

int opening_depth(int squares) { return squares * 45 / 100; }

std::vector<Colour> choose_colours(const CheckedProblem& problem) {
  std::map<Colour, Palette> singles;
  std::array<int, 2> all_sides_of_kind{};
  for (const int piece : problem.pool) {
    for (const Side side : all_sides) {
      const Colour colour = problem.puzzle.pieces[piece][side];
      if (is_rim_side(problem.puzzle, problem.puzzle.pieces[piece], side)) continue;
      Palette& single = singles[colour];
      single.colours = {colour};
      single.pieces.set(piece);
      const int kind = is_frame_side(problem.puzzle, problem.puzzle.pieces[piece], side) ? 1 : 0;
      ++single.sides[kind];
      ++all_sides_of_kind[kind];
    }
  }
  const std::size_t most_pieces = problem.open.size() * 2 / 5;
  // The late squares need colours of both kinds too.
  const auto fits = [&](const Palette& palette) {
    return palette.pieces.count() <= most_pieces && 4 * palette.sides[0] <= all_sides_of_kind[0] &&
           4 * palette.sides[1] <= all_sides_of_kind[1];
  };
  Palette best;
  for (std::vector palettes{best}; !palettes.empty(); palettes = widened(palettes, singles, fits)) {
    for (const Palette& palette : palettes) {
      if (palette.merit() > best.merit()) best = palette;
    }
  }
  return {best.colours.begin(), best.colours.end()};
}

FillOrder choose_order(const CheckedProblem& problem, const std::vector<Colour>& colours,
                       const ScoreTarget& wanted_score) {
  const Size size = problem.puzzle.size;
  const int squares = static_cast<int>(problem.open.size());
  const RoundScope scope = scope_at(opening_depth(squares));
  const int breaks = wanted_score.breaks(FitRates(problem, problem.open, colours), scope);
  const auto yield = [&](Sweep sweep, int band) {
    const FitRates rates(problem, banded_order(problem, sweep, band), colours);
    return rates.forecast(scope, rates.best_schedule(scope, breaks)).per_step(squares);
  };
  const int widest = std::min({size.width, size.height, widest_band});
  Sweep best_sweep;
  int best_band = (widest + 1) / 2;
  Amount best_yield = yield(best_sweep, best_band);
  const auto consider = [&](Sweep sweep, int band) {
    // The margin keeps rounding from choosing among equals.
    if (const Amount value = yield(sweep, band); value > best_yield * 1.001L)
      std::tie(best_sweep, best_band, best_yield) = std::tuple(sweep, band, value);
  };
  for (unsigned way = 1; way < 8; ++way)
    consider({(way & 4U) != 0, (way & 1U) != 0, (way & 2U) != 0}, best_band);
  for (int band = 1; band <= widest; ++band) consider(best_sweep, band);
  return banded_order(problem, best_sweep, best_band);
}

}  // namespace edgematch::detail
