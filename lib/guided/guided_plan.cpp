#include "guided/guided_plan.hpp"

#include <boost/crc.hpp>

#include "guided/constants.hpp"
#include "guided/strategy.hpp"
#include "model/refill.hpp"
#include "plan/plan.hpp"

namespace edgematch::detail {
namespace {

/// Gives each join between open squares a slot for as long as it is open, and raises `slots` to those in use.
GuidedOrder with_slots(Size size, const FillOrder& order, int& slots) {
  GuidedOrder squares;
  std::vector<int> level_of(size.squares(), -1);
  for (const Square square : order) {
    level_of[index_of(size, square)] = static_cast<int>(squares.size());
    squares.push_back({.square = square});
  }
  std::vector<std::uint16_t> vacant;
  std::uint16_t used = 0;
  for (int level = 0; level < std::ssize(squares); ++level) {
    GuidedSquare& own = squares[level];
    for (const Side side : all_sides) {
      if (own.closed[side] == NO_SLOT) continue;
      own.closing.push_back(side);
      vacant.push_back(own.closed[side]);
    }
    for (const Side side : all_sides) {
      const auto next = neighbour(size, own.square, side);
      const int later = next ? level_of[index_of(size, *next)] : -1;
      if (later < level) continue;
      if (vacant.empty()) vacant.push_back(used++);
      own.opened[side] = squares[later].closed[opposite(side)] = vacant.back();
      vacant.pop_back();
    }
  }
  slots = std::max<int>(slots, used);
  return squares;
}

FillOrder given_order(const CheckedProblem& problem, const Strategy& strategy) {
  return strategy.order ? named_order(problem, {.order = Order::listed, .squares = *strategy.order})
                        : problem.open;
}

int widest_level_of(const CheckedProblem& problem, const std::vector<double>& widths) {
  // A beam can hold the whole of a small part's tree, and has room for faults from the start.
  if (problem.has_fixed_pieces() && !widths.empty() && std::ranges::max(widths) < guided::widest_small_part)
    return 0;
  return static_cast<int>(std::max_element(widths.begin(), widths.end()) - widths.begin());
}

CheckedProblem for_guided_search(CheckedProblem problem, std::optional<Goal> goal, const Guidance& guidance) {
  if (problem.puzzle.match == Match::halves)
    throw InputError("the guided search cannot join halves: count and solve can, with the exact search");
  check_guidance(problem.puzzle, guidance);
  // The other goals may leave squares empty.
  if (goal == Goal::joins) problem.moves.keep_matchable();
  split_twins_by_weight(guidance.weights, problem);
  return problem;
}

template <class Number>
void add_to_checksum(boost::crc_32_type& crc, const std::vector<Number>& numbers) {
  crc.process_bytes(numbers.data(), numbers.size() * sizeof(Number));
}

}  // namespace

FillOrder squares_of(const GuidedOrder& order) {
  FillOrder squares;
  for (const GuidedSquare& square : order) squares.push_back(square.square);
  return squares;
}

GuidedPlan::GuidedPlan(CheckedProblem checked, std::optional<Goal> sought, const Strategy& strategy,
                       const Recipe& changes, const Guidance& guidance)
    : problem(for_guided_search(std::move(checked), sought, guidance)),
      goal(sought),
      recipe(recipe_for(problem, goal, changes, guidance)),
      merit_scale(guidance.merit_scale),
      groups(problem, allows_holes()),
      weights(guidance.weights, problem, groups),
      counting_order(goal == Goal::rows ? given_order(problem, strategy) : FillOrder{}),
      has_given_order(strategy.order.has_value()),
      outlines(outlines_of(problem, goal, groups, given_order(problem, strategy), guidance.starts)),
      orders(lay_out(strategy)),
      limits(level_limits(problem, goal, strategy)),
      is_chosen(groups.colours),
      theory(widths_by_theory(problem, squares_of(orders.front()))),
      widest_level(widest_level_of(problem, theory)),
      merit(merit_with(recipe, merit_scale)),
      faultless(goal ? faultless_measure(problem, *goal) : 0) {
  for (const Colour colour : strategy.colours.value_or(std::vector<Colour>{}))
    is_chosen[groups.index_of(colour)] = 1;
  if (has_starts() && has_limits()) throw InputError("a strategy's breaks and quota cannot go with starts");
  if (may_go_depth_first()) side_weights = SideWeights::of(merit, recipe, guidance);
  // On a GPU, only the general kernel is fast in other orders.
  const auto goes_by_lines = [&](const GuidedOrder& order) {
    return is_scan_line(Tree(problem, {.order = squares_of(order), .pin = {}}));
  };
  if (side_weights && !std::ranges::all_of(orders, goes_by_lines)) side_weights.reset();
}

bool GuidedPlan::may_go_depth_first() const {
  return !goal && recipe.depth_first != 0 && depth() > 0 && depth() <= guided::most_depth_first_levels;
}

OrderChoice GuidedPlan::choose_orders(const Strategy& strategy) const {
  if (has_starts()) {
    OrderChoice choice;
    for (const Outline& outline : outlines) {
      OrderChoice own = strategy.order || goal == Goal::rows
                            ? OrderChoice{{with_first(outline.squares, given_order(problem, strategy))}}
                            : orders_after(problem, outline.squares, allows_faults());
      if (outlines.size() == 1) return own;
      choice.orders.push_back(own.orders.front());
    }
    return choice;
  }
  // A quota counts by depth, so it must meet the squares in just the order that it was made for.
  const bool has_quota = strategy.quota && !strategy.quota->empty();
  if (goal == Goal::rows && !(has_quota && strategy.order)) return {{rows_order(problem, counting_order)}};
  return strategy.order ? OrderChoice{{given_order(problem, strategy)}}
                        : guided_orders(problem, goal.has_value(), may_go_depth_first());
}

std::vector<GuidedOrder> GuidedPlan::lay_out(const Strategy& strategy) {
  const Size size = problem.puzzle.size;
  const OrderChoice choice = choose_orders(strategy);
  favoured_orders = choice.favoured;

  std::map<std::pair<int, std::vector<Side>>, std::size_t> known;
  std::vector<GuidedOrder> laid_out;
  for (const FillOrder& order : choice.orders) {
    for (GuidedSquare& square : laid_out.emplace_back(with_slots(size, order, slots))) {
      square.hinted = hinted_colours(problem, groups, square.square);
      std::vector<Side> keys = square.closing;
      keys.resize(std::min<std::size_t>(keys.size(), 2));
      const int kind = problem.moves.kind_at(square.square);
      const auto [entry, is_new] = known.try_emplace({kind, keys}, lists.size());
      if (is_new) lists.emplace_back(groups, groups.moves_by_kind.at(kind), keys);
      square.lists = entry->second;
      square.weights = weights.row_of(square.square);
    }
  }
  return laid_out;
}

GuidedPlan with_side_merit(GuidedPlan plan) {
  plan.merit = plan.side_weights.value().as_table(plan.merit);
  return plan;
}

Faults GuidedPlan::faults_at(int level) const {
  // Most moves that are left for the last few squares have several mismatches, however small the board is.
  constexpr double few_squares = 10;
  if (!allows_faults()) return Faults::none;
  if (level >= depth() - std::max(recipe.double_faults * depth(), few_squares)) return Faults::several;
  return level >= first_fault_level() ? Faults::one : Faults::none;
}

bool GuidedPlan::has_limits() const {
  return std::any_of(limits.begin(), limits.end(), [](LevelLimits own) { return own != LevelLimits{}; });
}

int GuidedPlan::chosen_sides_of(GroupMove move) const {
  int sides = 0;
  for (const Side side : all_sides) sides += is_chosen[groups.colour(move, side)];
  return sides;
}

MeritTable GuidedPlan::merit_with(const FullRecipe& other, double scale) const {
  std::vector<int> hinted_joins(groups.colours);
  for (const GuidedSquare& square : orders.front()) {
    for (const Side side : all_sides) ++hinted_joins[colour_on(square.hinted, side)];
  }
  hinted_joins[0] = 0;
  return {problem, groups, slots + std::ranges::max(hinted_joins), widest_level, other, scale};
}

std::string GuidedPlan::fingerprint() const {
  std::vector<int> parts{guided::pass_version, widest_level, proof_nodes ? 1 : 0};
  parts.insert(parts.end(), merit.merits.begin(), merit.merits.end());
  for (const GuidedOrder& order : orders) {
    for (const GuidedSquare& square : order) parts.push_back(index_of(problem.puzzle.size, square.square));
  }
  for (const LevelLimits own : limits) parts.insert(parts.end(), {own.most_faults, own.least_chosen_sides});
  if (has_limits()) parts.insert(parts.end(), is_chosen.begin(), is_chosen.end());
  if (side_weights) parts.push_back(has_given_order ? 1 : 0);
  // One ledger has the passes of many parts of many boards.
  for (const Board::Cell& cell :
       problem.has_fixed_pieces() ? problem.hinted.cells() : std::vector<Board::Cell>{})
    parts.push_back(cell ? move_of(*cell) : -1);
  for (const Square square : weights.empty() ? FillOrder{} : problem.open)
    parts.push_back(static_cast<int>(weights.row_of(square)));
  if (keep) parts.push_back(*keep);
  boost::crc_32_type crc;
  add_to_checksum(crc, parts);
  add_to_checksum(crc, values_of(recipe));
  add_to_checksum(crc, weights.table());
  return concat(std::hex, crc.checksum(), starts_fingerprint());
}

std::string GuidedPlan::starts_fingerprint() const {
  boost::crc_32_type crc;
  for (const Outline& outline : outlines) {
    add_to_checksum(crc, outline.squares);
    for (const Start& start : outline.starts) add_to_checksum(crc, start.moves);
  }
  return has_starts() ? concat("+", std::hex, crc.checksum()) : "";
}

int GuidedPlan::squares_counted(int depth) const {
  if (goal != Goal::rows) return depth;
  const Size size = problem.puzzle.size;
  std::vector<bool> is_filled(size.squares());
  for (const GuidedSquare& square : std::span(orders.front()).first(depth))
    is_filled[index_of(size, square.square)] = true;
  const auto first_empty = std::ranges::find_if_not(
      counting_order, [&](Square square) { return is_filled[index_of(size, square)]; });
  return static_cast<int>(first_empty - counting_order.begin());
}

Board GuidedPlan::board(const GuidedOrder& order, const GroupPath& path) const {
  Board board = problem.hinted;
  const Path& given = outline_of(order).start_of(path).moves;
  PieceSet used;
  for (std::size_t level = 0; level < path.size(); ++level) {
    if (groups.is_hole(path[level])) continue;
    const Move move =
        level < given.size() ? given[level] : groups.first_unused(problem.moves, path[level], used);
    used.set(piece_of(move));
    board[order[level].square] = placement_of(move);
  }
  if (goal == Goal::rows) {
    for (const Square square :
         std::span(counting_order).subspan(squares_counted(static_cast<int>(path.size()))))
      board[square].reset();
  }
  return board;
}

}  // namespace edgematch::detail
