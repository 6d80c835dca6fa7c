#include "plan/theory.hpp"

#include <map>
#include <numeric>

#include "plan/sampling.hpp"

namespace edgematch::detail {
namespace {

/// Joins that draw on the same sides. Directed ones take a side from each of two stocks, such as the left and
/// the right sides of frame pieces; the others take both from one. A colour and its other half count as one
/// colour with two stocks.
class JoinFamily {
 public:
  JoinFamily(Match match, bool directed) : match_(match), directed_(directed) {}

  void add(Colour colour, int stock) {
    ++sides_with(colour, stock);
    ++totals_[index(stock)];
  }

  /// Removes a side of this colour, and returns the chance that a random one would have had it.
  double draw(Colour colour, int stock) {
    int& count = sides_with(colour, stock);
    if (count == 0) return 0;
    return static_cast<double>(count--) / totals_[index(stock)]--;
  }

  /// Element j is the chance that j random joins all match.
  [[nodiscard]] std::vector<WideReal> match_chances() const {
    // For one colour, the ways to make j joins, divided by j!, are the coefficients of a polynomial. The
    // product of those polynomials gives the ways for all colours.
    std::vector<WideReal> ways{1};
    for (const auto& [colour, counts] : stocks_) {
      std::vector<WideReal> product = ways;
      const bool has_two_stocks = directed_ || partner_of(match_, colour) != colour;
      // An undirected join of two halves can lie either way round.
      const int ways_round = has_two_stocks && !directed_ ? 2 : 1;
      WideReal term = 1;
      for (int joins = 1; pairs_left(counts, has_two_stocks, joins - 1) > 0; ++joins) {
        term *= ways_round * pairs_left(counts, has_two_stocks, joins - 1) / joins;
        product.resize(ways.size() + joins);
        for (std::size_t i = 0; i < ways.size(); ++i) product[i + joins] += ways[i] * term;
      }
      ways = std::move(product);
    }
    WideReal factor = 1;
    for (int joins = 1; joins < std::ssize(ways); ++joins) {
      factor *= joins / pairs_left(totals_, directed_, joins - 1);
      ways[joins] *= factor;
    }
    return ways;
  }

 private:
  [[nodiscard]] int index(int stock) const { return directed_ ? stock : 0; }

  int& sides_with(Colour colour, int stock) {
    const bool is_second = directed_ ? stock == 1 : signed_colour(match_, colour) < 0;
    return stocks_[is_second ? partner_of(match_, colour) : colour][is_second ? 1 : 0];
  }

  /// The ways to pick one more ordered pair of sides after `joins` pairs.
  static double pairs_left(const std::array<int, 2>& counts, bool has_two_stocks, int joins) {
    const int first = has_two_stocks ? counts[0] - joins : counts[0] - 2 * joins;
    const int second = has_two_stocks ? counts[1] - joins : first - 1;
    return first > 0 && second > 0 ? static_cast<double>(first) * second : 0;
  }

  Match match_;
  bool directed_;
  std::map<Colour, std::array<int, 2>> stocks_;
  std::array<int, 2> totals_{};
};

/// The sides that joins can draw on.
class SideStocks {
 public:
  explicit SideStocks(const Puzzle& puzzle)
      : puzzle_(puzzle), families_{{{puzzle.match, true}, {puzzle.match, !puzzle.pieces_turn}}} {}

  /// The family and stock of a side. With turning, the families are frame and inner joins; without, they are
  /// vertical and horizontal ones.
  [[nodiscard]] std::pair<int, int> stock_of(const Piece& piece, Side side) const {
    if (!puzzle_.pieces_turn) return {side % 2, side / 2};
    const bool rim_before = puzzle_.has_rim && piece[(side + 3) % 4] == Colour::rim;
    const bool rim_after = puzzle_.has_rim && piece[(side + 1) % 4] == Colour::rim;
    if (rim_before == rim_after) return {1, 0};
    return {0, rim_after ? 1 : 0};
  }

  void add_sides(const Piece& piece, const std::function<bool(Side)>& wanted) {
    for (const Side side : all_sides) {
      if ((puzzle_.has_rim && piece[side] == Colour::rim) || !wanted(side)) continue;
      const auto [family, stock] = stock_of(piece, side);
      families_[family].add(piece[side], stock);
    }
  }

  std::array<JoinFamily, 2>& families() { return families_; }

 private:
  const Puzzle& puzzle_;
  std::array<JoinFamily, 2> families_;
};

/// Pieces of one kind suit the same squares.
Piece kind_of(const Puzzle& puzzle, Piece piece) {
  for (Colour& colour : piece) colour = puzzle.has_rim && colour == Colour::rim ? Colour::rim : Colour{1};
  return puzzle.pieces_turn ? least_turn(piece) : piece;
}

}  // namespace

int kind_number(const Puzzle& puzzle, const Piece& piece) {
  const Piece kind = kind_of(puzzle, piece);
  int number = 0;
  for (const Side side : all_sides) number |= static_cast<int>(kind[side]) << side;
  return number;
}

Theory::Theory(const CheckedProblem& problem, const Board& fixed, std::span<const int> pool,
               std::span<const Square> squares, OpenSides open_sides)
    : size_(problem.puzzle.size), terms_(size_.squares()) {
  const Puzzle& puzzle = problem.puzzle;
  SideStocks stocks(puzzle);
  for (const int piece : pool) {
    stocks.add_sides(puzzle.pieces[piece], [](Side) { return true; });
    ++pieces_[kind_number(puzzle, puzzle.pieces[piece])];
  }
  for (const Hint& hint : open_sides == OpenSides::anonymous ? fixed.as_hints() : std::vector<Hint>{}) {
    stocks.add_sides(puzzle.shown(hint.placement), [&](Side side) {
      const auto next = neighbour(puzzle.size, hint.square, side);
      return next && !fixed[*next];
    });
  }
  for (const Square square : squares) {
    const Piece pattern = rim_pattern(puzzle.size, square);
    Terms& terms = terms_[index_of(size_, square)];
    terms.kind = kind_number(puzzle, pattern);
    terms.moves_per_piece = puzzle.pieces_turn ? 4 / different_turns(kind_of(puzzle, pattern)) : 1;
    terms.moves_per_piece *= problem.moves.share_allowed(square);
    for (const Side side : all_sides) {
      const auto next = neighbour(puzzle.size, square, side);
      if (!next) continue;
      const auto [family, stock] = stocks.stock_of(pattern, side);
      if (!fixed[*next]) {
        terms.family[side] = family;
      } else if (open_sides == OpenSides::anonymous) {
        ++terms.fixed_joins[family];
      } else {
        terms.moves_per_piece *= stocks.families()[family].draw(
            partner_of(puzzle.match, puzzle.shown(*fixed[*next])[opposite(side)]), stock);
      }
    }
  }
  chances_ = {stocks.families()[0].match_chances(), stocks.families()[1].match_chances()};
}

void Theory::set_moves(Square square, std::size_t moves) {
  Terms& terms = terms_[index_of(size_, square)];
  terms.moves_per_piece = static_cast<double>(moves) / std::max(pieces_[terms.kind], 1);
}

std::vector<WideReal> Theory::widths(std::span<const Square> order) const {
  std::vector<bool> is_filled(size_.squares());
  std::vector<WideReal> widths;
  widths.reserve(order.size());
  Filling filling;
  for (const Square square : order) {
    add(filling, square, [&](Square next) -> bool { return is_filled[index_of(size_, next)]; });
    is_filled[index_of(size_, square)] = true;
    widths.push_back(width(filling));
  }
  return widths;
}

WideReal Theory::nodes(std::span<const Square> order) const {
  const std::vector<WideReal> all = widths(order);
  return std::accumulate(all.begin(), all.end(), WideReal{});
}

std::vector<double> complex_theory(const CheckedProblem& problem, const Board& fixed,
                                   std::span<const int> pool, std::span<const Square> order,
                                   OpenSides open_sides) {
  std::vector<double> widths;
  widths.reserve(order.size());
  for (const WideReal width : Theory(problem, fixed, pool, order, open_sides).widths(order))
    widths.push_back(std::min(width.to_double(), largest_estimate));
  return widths;
}

}  // namespace edgematch::detail
