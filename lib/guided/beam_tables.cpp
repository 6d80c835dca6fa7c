#include "guided/beam_tables.hpp"

#include <bit>
#include <cmath>

namespace edgematch::detail {

using namespace guided;

namespace {

/// Gives each open join a slot, and returns how many slots there are.
std::uint32_t assign_slots(const Tree& tree, std::vector<BeamSquare>& squares) {
  for (int level = 0; level < tree.depth(); ++level) {
    for (const Link& link : tree.level(level).links)
      squares[link.level].opened |= Demand::side_mask(opposite(link.side));
  }
  std::uint32_t slots = 0;
  std::vector<std::uint32_t> vacant;
  for (int level = 0; level < tree.depth(); ++level) {
    BeamSquare& square = squares[level];
    for (const Link& link : tree.level(level).links) {
      square.closed |= Demand::side_mask(link.side);
      square.closed_slots[link.side] = squares[link.level].opened_slots[opposite(link.side)];
      vacant.push_back(square.closed_slots[link.side]);
    }
    for (const Side side : all_sides) {
      if ((square.opened & Demand::side_mask(side)) == 0) continue;
      if (vacant.empty()) vacant.push_back(slots++);
      square.opened_slots[side] = vacant.back();
      vacant.pop_back();
    }
  }
  return slots;
}

std::vector<std::uint32_t> make_masks(const ScoreTree& score_tree, const MemberFormat& format) {
  const std::size_t row_size = std::size_t{4} * format.piece_words;
  const std::size_t colours = format.colours;
  std::vector<std::uint32_t> masks((4 * colours + score_tree.moves_by_kind().size()) * row_size);
  for (std::size_t kind = 0; kind < score_tree.moves_by_kind().size(); ++kind) {
    for (const Move move : score_tree.moves_by_kind()[kind]) {
      const auto add_to = [&](std::size_t row) {
        masks[row * row_size + move / 128 * 4 + move % 4] |= 1U << piece_of(move) % 32;
      };
      add_to(4 * colours + kind);
      for (const Side side : all_sides) add_to(side * colours + score_tree.matching().colour(move, side));
    }
  }
  return masks;
}

/// For each number of free sides and of open joins of one colour, how well they can be paired off.
void add_stock_merits(std::vector<std::int32_t>& stock_merits, int most_sides, std::size_t side_step,
                      double looseness) {
  // `ways` holds the logarithms of the numbers of pairings. The recurrence takes one open join, or one side
  // if there is no join: it either stays unmatched, or is paired with one of the free sides.
  std::vector<double> ways((most_sides + 1) * side_step);
  const double loose = std::log(looseness);
  const auto sum = [](double a, double b) { return std::max(a, b) + std::log1p(std::exp(-std::abs(a - b))); };
  const auto at = [&](int sides, int joins) -> double& { return ways[sides * side_step + joins]; };
  for (int sides = 0; sides <= most_sides; ++sides) {
    if (sides > 0) at(sides, 0) = loose + at(sides - 1, 0);
    if (sides > 1) at(sides, 0) = sum(at(sides, 0), std::log(sides - 1) + at(sides - 2, 0));
    for (int joins = 1; joins < static_cast<int>(side_step); ++joins) {
      at(sides, joins) = loose + at(sides, joins - 1);
      if (sides > 0) at(sides, joins) = sum(at(sides, joins), std::log(sides) + at(sides - 1, joins - 1));
    }
    for (int joins = 0; joins < static_cast<int>(side_step); ++joins) {
      const double nats = std::lerp(at(std::max(sides - joins, 0), 0), at(sides, joins), open_join_share);
      stock_merits.push_back(static_cast<std::int32_t>(std::lround(nats * merit_unit)));
    }
  }
}

}  // namespace

BeamTables::BeamTables(const ScoreTree& score_tree) : squares(score_tree.depth()) {
  const Tree& tree = score_tree.matching();
  format.piece_words = (tree.pieces() + 31) / 32;
  format.colours = tree.colours();
  std::uint32_t hinted_joins = 0;
  for (int level = 0; level < score_tree.depth(); ++level) {
    const Demand hinted = score_tree.demand(level, {});
    BeamSquare& square = squares[level];
    square.suitable_row = 4 * format.colours + score_tree.kind_at(level);
    square.hinted_colours = hinted.colours;
    square.closed = hinted.sides;
    for (const Side side : all_sides) square.closed_slots[side] = square.opened_slots[side] = NO_SLOT;
    hinted_joins += std::popcount(hinted.sides) / 8;
  }
  const std::uint32_t slots = assign_slots(tree, squares);
  format.words = 1 + format.piece_words + format.colours + (slots + 3) / 4;
  // One colour may have every open join, and four more while a move has opened its own but not yet closed
  // any.
  format.side_step = slots + hinted_joins + 5;
  masks = make_masks(score_tree, format);
  for (int move = 0; move < 4 * tree.pieces(); ++move) sides.push_back(tree.sides(static_cast<Move>(move)));

  std::vector<int> free_sides(format.colours);
  for (const int piece : score_tree.problem().pool) {
    for (const Side side : all_sides) ++free_sides[tree.colour(make_move(piece, 0), side)];
  }
  for (int colour = 0; colour < tree.colours(); ++colour) {
    empty_stocks.push_back(static_cast<std::uint32_t>(stock_merits.size()));
    add_stock_merits(stock_merits, free_sides[colour], format.side_step,
                     score_tree.inner_colours().contains(colour) ? inner_looseness : frame_looseness);
  }
}

std::vector<std::uint32_t> BeamTables::member(const ScoreTree& score_tree, const Path& path) const {
  const Tree& tree = score_tree.matching();
  std::vector<std::uint32_t> words(format.words);
  const auto free_pieces = std::span(words).subspan(1);
  const auto stocks = free_pieces.subspan(format.piece_words);
  const auto slots = stocks.subspan(format.colours);
  std::copy(empty_stocks.begin(), empty_stocks.end(), stocks.begin());
  const PieceSet available = tree.available_after(path);
  for (int piece = 0; piece < tree.pieces(); ++piece) {
    if (!available[piece]) continue;
    free_pieces[piece / 32] |= 1U << piece % 32;
    for (const Side side : all_sides) stocks[tree.colour(make_move(piece, 0), side)] += format.side_step;
  }
  for (auto level = static_cast<int>(path.size()); level < score_tree.depth(); ++level) {
    const Demand demand = score_tree.demand(level, path);
    for (const Side side : all_sides) {
      if ((demand.sides & Demand::side_mask(side)) == 0) continue;
      const std::uint32_t colour = demand.colours >> (8 * side) & 255U;
      ++stocks[colour];
      if (const auto slot = squares[level].closed_slots[side]; slot != NO_SLOT)
        slots[slot / 4] |= colour << (slot % 4 * 8);
    }
  }
  return words;
}

}  // namespace edgematch::detail
