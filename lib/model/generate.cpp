// Makes a puzzle backwards: it colours the joins of a full board at random, and then cuts the board into
// pieces.
#include "edgematch/generate.hpp"

#include <cmath>
#include <map>
#include <numeric>

#include "edgematch/errors.hpp"
#include "model/grid.hpp"
#include "model/random.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

enum Palette { frame, inner };

/// A full board, as the colours of its joins.
class Pattern {
 public:
  explicit Pattern(Size size) : size_(size), joins_of_(size.squares(), {-1, -1, -1, -1}) {
    for (const Square square : all_squares(size)) {
      for (const Side side : {right, down}) {
        const auto next = neighbour(size, square, side);
        if (!next) continue;
        const int join = static_cast<int>(palette_of_.size());
        joins_of_[index_of(size, square)][side] = joins_of_[index_of(size, *next)][opposite(side)] = join;
        const bool along_rim = side == right ? square.row == 0 || square.row == size.height - 1
                                             : square.column == 0 || square.column == size.width - 1;
        palette_of_.push_back(along_rim ? frame : inner);
        members_[palette_of_.back()].push_back(join);
      }
    }
    colours_.resize(palette_of_.size());
  }

  [[nodiscard]] int joins(Palette palette) const { return static_cast<int>(members_[palette].size()); }

  /// Each palette's colours are dealt round in turn, so that their counts differ by at most one.
  void deal(std::array<int, 2> colours, Random& random) {
    for (const Palette palette : {frame, inner}) {
      random.shuffle(members_[palette]);
      for (int i = 0; i < joins(palette); ++i) {
        colours_[members_[palette][i]] =
            static_cast<Colour>(1 + (palette == inner ? colours[frame] : 0) + i % colours[palette]);
      }
    }
  }

  [[nodiscard]] Piece piece(int square) const {
    Piece piece{};
    for (const Side side : all_sides)
      piece[side] = joins_of_[square][side] < 0 ? Colour::rim : colours_[joins_of_[square][side]];
    return piece;
  }

  /// Swaps the colours of joins, which keeps their counts even, until no piece is a twin or symmetric.
  bool remove_twins(Random& random) {
    constexpr int most_swaps = 5000;
    auto bad = twins_and_symmetric();
    for (int swap = 0; swap < most_swaps && !bad.empty(); ++swap) {
      const auto& sides = joins_of_[bad[random.below(bad.size())]];
      const int join = sides[random.below(4)];
      if (join < 0) continue;
      const auto& peers = members_[palette_of_[join]];
      const int other = peers[random.below(peers.size())];
      std::swap(colours_[join], colours_[other]);
      if (auto now = twins_and_symmetric(); now.size() <= bad.size()) {
        bad = std::move(now);
      } else {
        std::swap(colours_[join], colours_[other]);
      }
    }
    return bad.empty();
  }

 private:
  [[nodiscard]] std::vector<int> twins_and_symmetric() const {
    std::map<Piece, int> seen;
    std::vector<int> squares;
    for (int square = 0; square < size_.squares(); ++square) {
      if (seen[least_turn(piece(square))]++ > 0 || different_turns(piece(square)) < 4)
        squares.push_back(square);
    }
    return squares;
  }

  Size size_;
  std::vector<std::array<int, 4>> joins_of_;
  std::vector<Palette> palette_of_;
  std::array<std::vector<int>, 2> members_;
  std::vector<Colour> colours_;
};

/// A puzzle is hardest when about one solution is expected by chance: with fewer colours solutions abound,
/// and with more the search is pruned sooner. The inner pieces fix the inner palette, and the whole board the
/// frame's.
std::array<int, 2> hardest_colours(Size size, const Pattern& pattern) {
  const auto log_factorial = [](int count) {
    double sum = 0;
    for (int factor = 2; factor <= count; ++factor) sum += std::log(factor);
    return sum;
  };
  const int inner_pieces = std::max(size.width - 2, 0) * std::max(size.height - 2, 0);
  const double inner_ways = log_factorial(inner_pieces) + inner_pieces * std::log(4.0);
  const double inner_colours = inner_pieces == 0 ? 2 : std::round(std::exp(inner_ways / (2 * inner_pieces)));
  const double all_ways = inner_ways + log_factorial(size.squares() - inner_pieces - 4) + std::log(6.0);
  const double frame_colours = std::exp((all_ways - pattern.joins(inner) * std::log(inner_colours)) /
                                        std::max(pattern.joins(frame), 1));
  return {std::max(2, static_cast<int>(std::lround(frame_colours))), static_cast<int>(inner_colours)};
}

void colour_pattern(Pattern& pattern, const GenerateOptions& options, Random& random) {
  const std::array given{options.frame_colours, options.inner_colours};
  std::array colours = hardest_colours(options.size, pattern);
  for (int attempt = 0;; ++attempt) {
    for (const Palette palette : {frame, inner}) colours[palette] = given[palette].value_or(colours[palette]);
    if (std::min(colours[frame], colours[inner]) < 1 ||
        std::int64_t{colours[frame]} + colours[inner] > std::int64_t{max_colours}) {
      throw InputError("each palette needs at least 1 colour, and the limit for both together is 255");
    }
    pattern.deal(colours, random);
    if (options.allow_twins || options.size.squares() == 1 || pattern.remove_twins(random)) return;
    if (attempt == (given[frame] && given[inner] ? 1 : 8)) {
      throw InputError(concat("found no ", to_string(options.size), " puzzle without twins in ",
                              colours[frame], " frame and ", colours[inner],
                              " inner colours: add colours, or allow twins"));
    }
    ++colours[given[frame] ? inner : given[inner] ? frame : attempt % 2];
  }
}

}  // namespace

Generated generate(const GenerateOptions& options) {
  const Size size = options.size;
  check_size(size);
  if (options.hints < 0 || options.hints > size.squares())
    throw InputError(concat("the number of hints must be from 0 to ", size.squares()));
  Random random(static_cast<std::uint64_t>(options.seed));
  Pattern pattern(size);
  colour_pattern(pattern, options, random);

  // The pieces are sorted, so that their order says nothing of the solution. Corners come first, then edges.
  std::vector<int> squares(size.squares());
  std::iota(squares.begin(), squares.end(), 0);
  random.shuffle(squares);
  std::stable_sort(squares.begin(), squares.end(),
                   [&](int a, int b) { return least_turn(pattern.piece(a)) < least_turn(pattern.piece(b)); });
  Generated result{
      {.size = size, .name = concat(to_string(size), " seed ", static_cast<std::uint64_t>(options.seed))},
      Board(size)};
  for (const int square : squares) {
    const Piece piece = least_turn(pattern.piece(square));
    int turns = 0;
    while (turned(piece, static_cast<Turns>(turns)) != pattern.piece(square)) ++turns;
    result.planted[square_at(size, square)] =
        placement_of(make_move(static_cast<int>(result.puzzle.pieces.size()), turns));
    result.puzzle.pieces.push_back(piece);
  }
  auto& hints = result.puzzle.hints = result.planted.as_hints();
  random.shuffle(hints);
  hints.resize(options.hints);
  std::sort(hints.begin(), hints.end(), [](const Hint& a, const Hint& b) { return a.square < b.square; });
  return result;
}

}  // namespace edgematch
