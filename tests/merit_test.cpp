// The merit's tables are built by a recurrence, and followed move by move. Here it is worked out afresh from
// each board, by a closed formula.
#include <cmath>

#include "guided/host/partial_board.hpp"
#include "support.hpp"

namespace test {
namespace {

using namespace detail;

double factorial(int number) { return std::tgamma(number + 1); }

/// The ways to pair some of the sides with each other. Each side that is left over counts `looseness`.
double pairings(int sides, double looseness) {
  double ways = 0;
  for (int pairs = 0; 2 * pairs <= sides; ++pairs) {
    const int alone = sides - 2 * pairs;
    ways += factorial(sides) / (factorial(alone) * factorial(pairs) * std::pow(2, pairs)) *
            std::pow(looseness, alone);
  }
  return ways;
}

/// The same where some of the joins first take a side each.
double pairings(int sides, int joins, double looseness) {
  double ways = 0;
  for (int met = 0; met <= std::min(sides, joins); ++met) {
    ways += factorial(joins) / (factorial(met) * factorial(joins - met)) * factorial(sides) /
            factorial(sides - met) * std::pow(looseness, joins - met) * pairings(sides - met, looseness);
  }
  return ways;
}

constexpr int merit_frame_colours = 3;
constexpr int merit_inner_colours = 5;

/// The share of open joins rises in sixteen steps.
double open_join_share_at(const GuidedPlan& plan, int depth) {
  const double first = std::floor(plan.recipe.rise_from * plan.widest_level);
  const double steps =
      std::floor(16 * std::max(depth - first, 0.0) / (static_cast<double>(plan.problem.open.size()) - first));
  return plan.recipe.open_join_share + plan.recipe.open_join_rise * steps / 16;
}

/// The most sides of one inner colour on the pieces that are not hints.
int most_inner_sides(const GuidedPlan& plan) {
  std::map<Colour, int> sides;
  int most = 0;
  for (const int piece : plan.problem.pool) {
    for (const Colour colour : plan.problem.puzzle.pieces[piece]) {
      if (colour > Colour{merit_frame_colours}) most = std::max(most, ++sides[colour]);
    }
  }
  return most;
}

/// In nats, of the board that `path` makes in the plan's first order, as valued at `depth`.
double merit_by_formula(const GuidedPlan& plan, std::span<const GroupMove> path, int depth) {
  const Puzzle& puzzle = plan.problem.puzzle;
  const FullRecipe& settings = plan.recipe;
  const Board board = plan.board(plan.orders.front(), GroupPath(path.begin(), path.end()));
  const auto to_fill = std::span(plan.orders.front()).subspan(path.size());
  const double share = open_join_share_at(plan, depth);
  std::map<Colour, int> free_sides;
  std::map<Colour, int> open_joins;
  for (const Piece& piece : puzzle.pieces) {
    for (const Colour colour : piece) ++free_sides[colour];
  }
  for (const Hint& placed : board.as_hints()) {
    for (const Side side : all_sides) {
      const Colour colour = puzzle.shown(placed.placement)[side];
      --free_sides[colour];
      if (const auto next = neighbour(puzzle.size, placed.square, side))
        open_joins[colour] += static_cast<int>(std::ranges::count(to_fill, *next, &GuidedSquare::square));
    }
  }
  free_sides.erase(Colour::rim);
  double merit = 0;
  for (const auto& [colour, sides] : free_sides) {
    const bool is_frame = colour <= Colour{merit_frame_colours};
    const double looseness = is_frame ? settings.frame_looseness : settings.inner_looseness;
    const int joins = open_joins[colour];
    const int spare = std::max(sides - joins, 0);
    merit += share * std::log(pairings(sides, joins, looseness)) +
             (1 - share) * std::log(pairings(spare, looseness));
    if (!is_frame) merit += settings.convexity * spare * spare / (2 * most_inner_sides(plan));
    merit -= joins * settings.open_join_cost * std::log(is_frame ? merit_frame_colours : merit_inner_colours);
  }
  return merit;
}

}  // namespace

TEST_CASE("the formula for pairings gives the known numbers", "[host]") {
  CHECK(std::lround(pairings(6, 1)) == 76);     // the involutions of six things
  CHECK(std::lround(pairings(6, 0)) == 15);     // their perfect matchings
  CHECK(std::lround(pairings(5, 3, 0)) == 60);  // 5 * 4 * 3 for the joins, and one pair is left
}

TEST_CASE("a board's merit is what the formula says, with hints, mismatches and holes", "[host]") {
  Random random(5);
  int faults = 0;
  for (int round = 0; round < 40; ++round) {
    const std::optional<Goal> goal =
        std::array<std::optional<Goal>, 4>{{{}, Goal::joins, Goal::pieces, Goal::rows}}[round % 4];
    const Generated made = planted({6, 5}, round, merit_frame_colours, merit_inner_colours);
    Puzzle puzzle = made.puzzle;
    if (round % 3 == 0) puzzle.hints = {made.planted.as_hints()[random.below(30)]};
    FillOrder order = all_squares(puzzle.size);
    if (round % 5 == 0) random.shuffle(order);
    const GuidedPlan plan(CheckedProblem(puzzle), goal, {.order = order});
    const GuidedOrder& squares = plan.orders.front();
    PartialBoard node({&plan, &squares, 12345});
    const double at_start = merit_by_formula(plan, {}, 0);
    // Each colour's merit is rounded to a whole unit, on both boards.
    const auto is_near = [](int units, double nats) {
      return std::abs(units - nats * merit_unit) <= merit_frame_colours + merit_inner_colours;
    };

    const int first_merit = node.exact_merit();
    for (int depth = 1; depth <= std::ssize(squares); ++depth) {
      std::vector<Child> children;
      for (const Faults kind : {Faults::none, Faults::one, Faults::several})
        node.list_children(kind, any_merit, {}, children);
      if (children.empty()) break;
      const Child child = children[random.below(children.size())];
      const double before = merit_by_formula(plan, node.path(), depth - 1);
      const int gain = node.gain(child.move, plan.merit);
      const int merit_after_move = node.exact_merit() + gain - child.faults * plan.fault_cost();
      node.place(child);
      faults += child.faults;

      INFO("round " << round << ", depth " << depth);
      REQUIRE(is_near(gain, merit_by_formula(plan, node.path(), depth - 1) - before));
      if (open_join_share_at(plan, depth) == open_join_share_at(plan, depth - 1))
        REQUIRE(node.exact_merit() == merit_after_move);
      const int gained = node.exact_merit() - first_merit + node.faults() * plan.fault_cost();
      REQUIRE(is_near(gained, merit_by_formula(plan, node.path(), depth) - at_start));
      const int noise = node.merit() - gained + node.faults() * plan.fault_cost();
      REQUIRE((noise >= 0 && noise < static_cast<int>(depth << NOISE_BITS)));
    }
  }
  CHECK(faults > 100);
}

}  // namespace test
