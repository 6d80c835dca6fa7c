#include "guided/guided_orders.hpp"

#include <numeric>

#include "guided/constants.hpp"
#include "plan/theory.hpp"

namespace edgematch::detail {
namespace {

/// Where a square lies in a line-by-line order: in which line, and how far along it.
struct LinePlace {
  int line = 0;
  int place = 0;
};

/// The rectangle that a search fills, as one sweep sees it.
class Lines {
 public:
  Lines(const CheckedProblem& problem, Sweep sweep) : sweep_(sweep) {
    const Size size = problem.puzzle.size;
    last_ = {size.height - 1, size.width - 1};
    // The pieces around a part are what makes it hard, so its lines are those of the whole board.
    if (!problem.has_fixed_pieces() && !problem.open.empty()) {
      const auto rows = std::ranges::minmax(problem.open, {}, &Square::row);
      const auto columns = std::ranges::minmax(problem.open, {}, &Square::column);
      first_ = {rows.min.row, columns.min.column};
      last_ = {rows.max.row, columns.max.column};
    }
    const Size box{last_.column - first_.column + 1, last_.row - first_.row + 1};
    lines = sweep.by_columns ? box.width : box.height;
    places = sweep.by_columns ? box.height : box.width;
    band = std::min((std::min(lines, places) + 2) / 4, 4);
    for (const Hint& hint : problem.puzzle.hints) {
      const LinePlace at = of(hint.square);
      if (at.line >= 0 && at.line < lines && at.place >= 0 && at.place < places) hints.push_back(at);
    }
    for (const LinePlace hint : hints) {
      if (hint.line < band) first_band = std::max(first_band, hint.line + 1);
    }
  }

  [[nodiscard]] LinePlace of(Square square) const {
    const int row = sweep_.from_bottom ? last_.row - square.row : square.row - first_.row;
    const int column = sweep_.from_right ? last_.column - square.column : square.column - first_.column;
    return sweep_.by_columns ? LinePlace{column, row} : LinePlace{row, column};
  }

  /// A line that runs into a hint has a square with three sides to match, which kills most of a beam. So a
  /// hint's line and the one before it run outwards: from the hint back to the line's first place, and then
  /// on to its last. This sorts a line's places so.
  [[nodiscard]] int rank_in_line(LinePlace at) const {
    for (const int line : {at.line, at.line + 1}) {
      int start = places;
      for (const LinePlace hint : hints) {
        if (hint.line == line) start = std::min(start, hint.place);
      }
      if (start < places) return at.place > start ? at.place : start - at.place;
    }
    return at.place;
  }

  int lines = 0;
  int places = 0;
  /// The length of a short line.
  int band = 0;
  /// If the first few lines hold a hint, so many are crossed in short lines.
  int first_band = 0;
  std::vector<LinePlace> hints;

 private:
  Sweep sweep_;
  Square first_{};
  Square last_{};
};

using SquareRank = std::array<int, 4>;

FillOrder sorted_by(const CheckedProblem& problem, const Lines& lines, const auto& rank) {
  std::vector<std::pair<SquareRank, Square>> ranked;
  for (const Square square : problem.open) ranked.emplace_back(rank(lines.of(square)), square);
  std::sort(ranked.begin(), ranked.end());
  FillOrder order;
  for (const auto& entry : ranked) order.push_back(entry.second);
  return order;
}

/// Whole lines from one corner, then short lines across the last band, then nested L-shapes. Short lines
/// spread the hard squares evenly among the last levels.
FillOrder banded_order(const CheckedProblem& problem, Sweep sweep) {
  const Lines lines(problem, sweep);
  return sorted_by(problem, lines, [&](LinePlace at) {
    const int into_band = at.line - (lines.lines - lines.band);
    const int into_corner = at.place - (lines.places - lines.band);
    if (at.line < lines.first_band) return SquareRank{0, at.place, at.line, 0};
    if (into_band < 0) return SquareRank{1, at.line, lines.rank_in_line(at), 0};
    if (into_corner < 0) return SquareRank{2, at.place, at.line, 0};
    return SquareRank{3, std::min(into_band, into_corner), into_band < into_corner ? 1 : 0,
                      into_band + into_corner};
  });
}

/// Whole lines to just past the middle, then a strip along one side if that takes in a hint, then L-shapes
/// that shrink into the last corner. A hint costs least while the beam still has many pieces to choose from.
FillOrder cornered_order(const CheckedProblem& problem, Sweep sweep) {
  const Lines lines(problem, sweep);
  const int whole_lines = lines.lines / 2 + 1;
  int strip = 0;
  for (const LinePlace hint : lines.hints) {
    if (hint.line >= whole_lines && hint.place < lines.band) strip = std::max(strip, hint.place + 1);
  }
  return sorted_by(problem, lines, [&](LinePlace at) {
    if (at.line < lines.first_band) return SquareRank{0, at.place, at.line, 0};
    if (at.line < whole_lines) return SquareRank{1, at.line, lines.rank_in_line(at), 0};
    if (at.place < strip) return SquareRank{2, at.line, at.place, 0};
    const int lines_left = lines.lines - at.line;
    const int places_left = lines.places - at.place;
    return lines_left >= places_left ? SquareRank{3, -lines_left, 0, at.place}
                                     : SquareRank{3, -places_left, 1, at.line};
  });
}

/// Without hints, a pass holds every rotation of a board. So an order that is a rotation of another adds
/// nothing.
bool is_rotation_of(const CheckedProblem& problem, FillOrder order, const FillOrder& other) {
  if (std::ssize(problem.open) < problem.puzzle.size.squares() || !problem.puzzle.pieces_turn)
    return order == other;
  Size size = problem.puzzle.size;
  for (int turns = 0; turns < 4; ++turns, std::swap(size.width, size.height)) {
    if (order == other) return true;
    for (Square& square : order) square = {square.column, size.height - 1 - square.row};
  }
  return false;
}

struct SizedOrder {
  double nodes = 0;
  FillOrder order;
};

/// Adds the eight ways to lay one shape of order on the board, but for those that are known.
void add_ways(const CheckedProblem& problem, FillOrder (*shape)(const CheckedProblem&, Sweep),
              std::vector<SizedOrder>& sized) {
  for (unsigned way = 0; way < 8; ++way) {
    FillOrder order = shape(problem, {(way & 4U) != 0, (way & 1U) != 0, (way & 2U) != 0});
    if (std::ranges::any_of(
            sized, [&](const SizedOrder& other) { return is_rotation_of(problem, order, other.order); }))
      continue;
    const auto widths = widths_by_theory(problem, order);
    sized.push_back({std::accumulate(widths.begin(), widths.end(), 0.0), std::move(order)});
  }
}

}  // namespace

std::vector<double> widths_by_theory(const CheckedProblem& problem, const FillOrder& order) {
  return complex_theory(problem.puzzle, problem.hinted, problem.pool, order, OpenSides::anonymous);
}

OrderChoice guided_orders(const CheckedProblem& problem, bool allows_faults) {
  std::vector<SizedOrder> sized;
  add_ways(problem, allows_faults ? banded_order : sweep_order, sized);
  // A beam keeps a larger share of a smaller tree: one with short lines, and with its hints early.
  // The best filling of a part is a lucky one, and a beam finds it in an order that meets its faults late. So
  // a part favours nearly all orders, the smallest trees first.
  const bool is_part = problem.has_fixed_pieces();
  if (is_part) std::ranges::stable_sort(sized, {}, &SizedOrder::nodes);
  const double most_nodes = (is_part ? 1e9 : 1.5) * std::ranges::min(sized, {}, &SizedOrder::nodes).nodes;
  const auto others = std::stable_partition(sized.begin(), sized.end(),
                                            [&](const SizedOrder& one) { return !(one.nodes > most_nodes); });
  OrderChoice choice{{}, static_cast<std::size_t>(others - sized.begin())};
  if (allows_faults && !is_part) {
    add_ways(problem, cornered_order, sized);
  } else {
    sized.resize(choice.favoured);
  }
  for (SizedOrder& one : sized) choice.orders.push_back(std::move(one.order));
  return choice;
}

FillOrder rows_order(const CheckedProblem& problem, const FillOrder& counting_order) {
  const std::vector<Sweep> sweeps = all_sweeps();
  const auto sweep =
      std::ranges::find_if(sweeps, [&](Sweep one) { return sweep_order(problem, one) == counting_order; });
  if (sweep == sweeps.end() || counting_order.empty()) return counting_order;
  // Part of a line counts only from its start. So a line runs outwards from a hint only if the tree has so
  // many nodes beyond it that no search will end there.
  const Lines lines(problem, *sweep);
  const std::vector<double> widths = widths_by_theory(problem, counting_order);
  const std::ptrdiff_t widest = std::ranges::max_element(widths) - widths.begin();
  const int passed_lines =
      widths[widest] > guided::surely_reached ? lines.of(counting_order[widest]).line : 0;
  return sorted_by(problem, lines, [&](LinePlace at) {
    return SquareRank{at.line, at.line < passed_lines ? lines.rank_in_line(at) : at.place, 0, 0};
  });
}

}  // namespace edgematch::detail
