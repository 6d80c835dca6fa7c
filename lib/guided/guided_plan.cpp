#include "guided/guided_plan.hpp"

#include <boost/crc.hpp>

#include "guided/guided_orders.hpp"
#include "guided/strategy.hpp"
#include "model/refill.hpp"
#include "plan/tree.hpp"

namespace edgematch::detail {
namespace {

using SquareSlots = std::array<std::uint16_t, 4>;

/// Gives each join between open squares a slot from `first_slot` on, for as long as it is open. Sides are
/// still counted from `up`.
GuidedOrder with_slots(Size size, const FillOrder& order, std::uint16_t first_slot) {
  GuidedOrder squares;
  std::vector<int> level_of(size.squares(), -1);
  for (const Square square : order) {
    level_of[index_of(size, square)] = static_cast<int>(squares.size());
    squares.push_back({.square = square});
  }
  std::vector<std::uint16_t> vacant;
  for (int level = 0; level < std::ssize(squares); ++level) {
    GuidedSquare& own = squares[level];
    std::copy_if(own.closed.begin(), own.closed.end(), std::back_inserter(vacant),
                 [](std::uint16_t slot) { return slot != BLANK_SLOT; });
    for (const Side side : all_sides) {
      const auto next = neighbour(size, own.square, side);
      const int later = next ? level_of[index_of(size, *next)] : -1;
      if (later < level) continue;
      if (vacant.empty()) vacant.push_back(first_slot++);
      own.opened[side] = squares[later].closed[opposite(side)] = vacant.back();
      vacant.pop_back();
    }
  }
  return squares;
}

/// Moves are looked up by a square's first two sides, so those should face filled squares. The first side
/// must not face the rim.
void choose_first_side(Size size, GuidedSquare& square) {
  const auto worth = [&](Side side) {
    const bool is_closed = square.closed[side] != BLANK_SLOT;
    return std::array{is_closed, is_closed && square.closed[(side + 1) % 4] != BLANK_SLOT,
                      neighbour(size, square.square, side).has_value()};
  };
  square.first_side = *std::max_element(all_sides.begin(), all_sides.end(),
                                        [&](Side a, Side b) { return worth(a) < worth(b); });
  for (SquareSlots* slots : {&square.closed, &square.opened})
    std::rotate(slots->begin(), slots->begin() + square.first_side, slots->end());
}

/// The level at which the tree without faults is widest, by complex theory.
int widest_level_of(const CheckedProblem& problem, const GuidedOrder& squares) {
  const auto widths = widths_by_theory(problem, squares_of(squares));
  // A beam can hold the whole of a small part's tree, and has room for faults from the start.
  if (problem.has_fixed_pieces() && !widths.empty() && std::ranges::max(widths) < guided::widest_small_part)
    return 0;
  return static_cast<int>(std::max_element(widths.begin(), widths.end()) - widths.begin());
}

std::optional<HuntLookAhead> look_ahead_for(const CheckedProblem& problem, const SideLists& lists,
                                            const Strategy& strategy, Pruning pruning) {
  const Size size = problem.puzzle.size;
  const bool pays = std::min(size.width, size.height) >= guided::shortest_line_ahead;
  const bool may = (pruning == Pruning::look_ahead || (pruning == Pruning::automatic && pays)) &&
                   !strategy.order && count_colours(problem.puzzle) <= most_colours_in_set;
  auto look_ahead = may ? HuntLookAhead::of(lists) : std::nullopt;
  if (pruning == Pruning::look_ahead && !look_ahead) {
    throw InputError(concat("a hunt's look-ahead needs the automatic order, and at most ",
                            guided::most_colours_ahead, " inner colours, none on more than 63 sides"));
  }
  return look_ahead;
}

}  // namespace

FillOrder squares_of(const GuidedOrder& order) {
  FillOrder squares;
  for (const GuidedSquare& square : order) squares.push_back(square.square);
  return squares;
}

GuidedPlan::GuidedPlan(CheckedProblem checked, std::optional<Goal> sought, const Strategy& strategy,
                       Pruning pruning)
    : problem(std::move(checked)),
      goal(sought),
      lists(problem),
      look_ahead(goal ? std::nullopt : look_ahead_for(problem, lists, strategy, pruning)),
      suits{SideSet(lists.words())},
      first_slots(FIRST_FREE_SLOT),
      orders(lay_out(strategy.order ? std::vector<FillOrder>{named_order(
                                          problem, {.order = Order::listed, .squares = *strategy.order})}
                                    : guided_orders(problem, goal, look_ahead.has_value()))),
      merit(merit_with(merit_settings())),
      limits(level_limits(problem, goal, strategy)),
      is_chosen(lists.colours()),
      widest_level(widest_level_of(problem, orders.front())),
      faultless(goal ? faultless_measure(problem, *goal) : 0),
      counts_from_left_(goal == Goal::rows && !strategy.order) {
  for (const Colour colour : strategy.colours.value_or(std::vector<Colour>{}))
    is_chosen[lists.index_of(colour)] = 1;
}

std::uint16_t GuidedPlan::suits_row(const SideSet& sides) {
  const auto row = std::find(suits.begin(), suits.end(), sides) - suits.begin();
  if (row == std::ssize(suits)) suits.push_back(sides);
  return static_cast<std::uint16_t>(row);
}

std::vector<GuidedOrder> GuidedPlan::lay_out(const std::vector<FillOrder>& fill_orders) {
  const Size size = problem.puzzle.size;
  CheckedProblem unhinted = problem;
  unhinted.hinted = Board(size);
  std::map<ColourIndex, std::uint16_t> hint_slots;
  std::map<Piece, std::vector<Move>> moves_by_rim;
  for (const Square square : problem.open) {
    for (const ColourIndex colour : hinted_colours(problem, lists, square)) {
      if (colour != 0 && hint_slots.try_emplace(colour, first_slots.size()).second)
        first_slots.push_back(colour);
    }
    if (const auto [entry, is_new] = moves_by_rim.try_emplace(rim_pattern(size, square)); is_new)
      entry->second = suitable_moves(unhinted, square, true);
  }

  const auto first_moving_slot = static_cast<std::uint16_t>(first_slots.size());
  std::vector<GuidedOrder> laid_out;
  for (const FillOrder& order : fill_orders) {
    for (GuidedSquare& square : laid_out.emplace_back(with_slots(size, order, first_moving_slot))) {
      const auto hinted = hinted_colours(problem, lists, square.square);
      for (const Side side : all_sides) {
        if (hinted[side] != 0) square.closed[side] = hint_slots.at(hinted[side]);
        first_slots.resize(std::max<std::size_t>(first_slots.size(), square.opened[side] + 1));
      }
      choose_first_side(size, square);
      for (const int i : {0, 1}) {
        square.suits[i] = suits_row(lists.sides_facing(moves_by_rim.at(rim_pattern(size, square.square)),
                                                       static_cast<Side>((square.first_side + i) % 4)));
      }
    }
    if (!look_ahead) continue;
    look_ahead->add_order(problem, order);
    lay_out_look_ahead(laid_out.back(), look_ahead->trees().back());
  }
  return laid_out;
}

void GuidedPlan::lay_out_look_ahead(GuidedOrder& squares, const Tree& tree) {
  const LookAhead& ahead = tree.look_ahead().value();
  const Side source_side = opposite(ahead.direction());
  const auto turns = [](Side from, std::optional<Side> to) { return narrow(to ? (*to - from + 4) % 4 : 0); };
  for (int index = 0; index < tree.depth(); ++index) {
    const LookAhead::Level& level = ahead.level(index);
    GuidedSquare& square = squares[index];
    square.ahead = narrow(level.place) | turns(square.first_side, level.onward) << ONWARD_SHIFT;
    if (level.target == LookAhead::none) continue;
    square.ahead |= turns(square.first_side, ahead.direction()) << TARGET_SHIFT |
                    turns(source_side, ahead.level(level.target).onward) << TARGET_ONWARD_SHIFT |
                    turns(source_side, ahead.level(level.target).back) << TARGET_BACK_SHIFT;
    // Row 0 would mean that there is no target, so a target that no move suits gets the blank side.
    SideSet sides = lists.sides_facing(tree.table_at(level.target).moves, source_side);
    sides[0] |= 1U;
    square.ahead |= narrow(suits_row(sides)) << 16U;
  }
}

bool GuidedPlan::has_limits() const {
  return std::any_of(limits.begin(), limits.end(), [](LevelLimits own) { return own != LevelLimits{}; });
}

const guided::MeritSettings& GuidedPlan::merit_settings() const {
  if (goal == Goal::rows) return guided::rows_merit;
  const bool every_side_pairs =
      !goal && problem.puzzle.has_rim && problem.whole_board && problem.uses_whole_pool();
  return every_side_pairs ? guided::tight_merit : guided::loose_merit;
}

MeritTable GuidedPlan::merit_with(const guided::MeritSettings& settings) const {
  std::vector<int> hinted_joins(lists.colours());
  for (const Square square : problem.open) {
    for (const ColourIndex colour : hinted_colours(problem, lists, square))
      hinted_joins[colour] += colour != 0 ? 1 : 0;
  }
  const auto moving_slots = std::count(first_slots.begin() + FIRST_FREE_SLOT, first_slots.end(), 0);
  return {problem, lists, static_cast<int>(moving_slots) + std::ranges::max(hinted_joins), settings};
}

std::string GuidedPlan::fingerprint() const {
  std::vector<int> parts{goal ? guided::best_board_pass_version : guided::hunt_pass_version, fault_cost(),
                         widest_level};
  parts.insert(parts.end(), merit.gains.begin(), merit.gains.end());
  for (const GuidedOrder& order : orders) {
    for (const GuidedSquare& square : order) parts.push_back(index_of(problem.puzzle.size, square.square));
  }
  for (const LevelLimits own : limits) parts.insert(parts.end(), {own.most_faults, own.least_chosen_sides});
  if (has_limits()) parts.insert(parts.end(), is_chosen.begin(), is_chosen.end());
  if (look_ahead) parts.push_back(look_ahead->set_bits());
  if (is_proof) parts.push_back(-1);
  // One ledger has the passes of many parts of many boards.
  for (const Board::Cell& cell :
       problem.has_fixed_pieces() ? problem.hinted.cells() : std::vector<Board::Cell>{})
    parts.push_back(cell ? move_of(*cell) : -1);
  boost::crc_32_type crc;
  crc.process_bytes(parts.data(), parts.size() * sizeof(int));
  return concat(std::hex, crc.checksum());
}

int GuidedPlan::squares_counted(int depth) const {
  if (!counts_from_left_) return depth;
  const auto filled = std::span(orders.front()).first(depth);
  const auto is_filled = [&](Square square) {
    return std::ranges::find(filled, square, &GuidedSquare::square) != filled.end();
  };
  return static_cast<int>(std::ranges::find_if_not(problem.open, is_filled) - problem.open.begin());
}

FillOrder GuidedPlan::counting_order() const {
  if (goal != Goal::rows) return {};
  return counts_from_left_ ? problem.open : squares_of(orders.front());
}

Board GuidedPlan::board(const GuidedOrder& order, const SidePath& path) const {
  Board board = problem.hinted;
  for (std::size_t level = 0; level < path.size(); ++level) {
    if (path[level] != 0)
      board[order[level].square] = placement_of(lists.move_laying(path[level], order[level].first_side));
  }
  if (counts_from_left_) {
    for (const Square square :
         std::span(problem.open).subspan(squares_counted(static_cast<int>(path.size()))))
      board[square].reset();
  }
  return board;
}

}  // namespace edgematch::detail
