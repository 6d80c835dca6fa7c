// The orders in which a guided search fills the squares.
#include "guided/guided_orders.hpp"
#include "guided/constants.hpp"
#include "guided/host/host_beams.hpp"
#include "guided/pass.hpp"
#include "guided/strategy.hpp"
#include "random_problems.hpp"

namespace test {
namespace {

using namespace detail;

}  // namespace

TEST_CASE("no line of an order runs into a lone hint", "[host]") {
  const Generated made = planted({12, 12}, 1, 4, 10);
  for (const int index : {5 * 12 + 5, 6 * 12 + 4, 4 * 12 + 7}) {
    Puzzle puzzle = made.puzzle;
    puzzle.hints = {made.planted.as_hints()[index]};
    const Square hint = puzzle.hints.front().square;
    const OrderChoice choice = guided_orders(CheckedProblem(puzzle), true);
    for (const FillOrder& order : std::span(choice.orders).first(choice.favoured)) {
      for (const Side side : all_sides) {
        const Square square = neighbour(puzzle.size, hint, side).value();
        const auto filled_neighbours =
            std::count_if(order.begin(), std::ranges::find(order, square), [&](Square earlier) {
              return std::abs(earlier.row - square.row) + std::abs(earlier.column - square.column) == 1;
            });
        CHECK(filled_neighbours == 1);
      }
    }
  }
}

TEST_CASE("an order has each open square once, and none closes three joins", "[host]") {
  Random random(5);
  for (std::uint64_t round = 0; round < 30; ++round) {
    const Generated made = planted({between(random, 2, 16), between(random, 2, 16)}, round, 4, 10);
    Puzzle puzzle = made.puzzle;
    puzzle.has_rim = round % 3 != 0;
    for (const Hint& hint : made.planted.as_hints()) {
      if (random.below(40) == 0) puzzle.hints.push_back(hint);
    }
    const GuidedPlan plan(CheckedProblem(puzzle, Purpose::best_board), Goal::joins, {});
    INFO("round " << round);
    for (const GuidedOrder& order : plan.orders) {
      REQUIRE(std::ranges::is_permutation(squares_of(order), plan.problem.open));
      REQUIRE(
          std::ranges::all_of(order, [](const GuidedSquare& square) { return square.closing.size() <= 2; }));
    }
  }
}

TEST_CASE("with no frame, the favoured orders grow from the hint", "[host]") {
  const Generated made = planted({12, 12}, 1, 4, 10);
  Puzzle puzzle = made.puzzle;
  puzzle.has_rim = false;
  puzzle.hints = {made.planted.as_hints()[5 * 12 + 6]};
  const OrderChoice choice = guided_orders(CheckedProblem(puzzle, Purpose::best_board), true);
  for (const FillOrder& order : std::span(choice.orders).first(choice.favoured)) {
    for (const Square square : std::span(order).first(8))
      CHECK(std::max(std::abs(square.row - 5), std::abs(square.column - 6)) <= 2);
  }
}

TEST_CASE("a row that runs outwards from a hint counts only from its left end", "[host]") {
  const Generated made = planted({12, 12}, 1, 4, 10);
  Puzzle puzzle = made.puzzle;
  puzzle.hints = {made.planted.as_hints()[4 * 12 + 5]};
  const GuidedPlan plan(CheckedProblem(puzzle), Goal::rows, {});
  const GuidedOrder& order = plan.orders.front();
  REQUIRE(order[3 * 12].square == Square{3, 5});

  const GroupPath path =
      finish_on_host(plan, PartialBoard(shape_of(plan, {}, {})), guided::first_board_width).path();
  REQUIRE(path.size() > 60);
  // The row above the hint reaches its left end with its sixth move, and the hint's row with its fifth.
  for (const auto& [depth, counted] : {std::pair{36, 36}, {41, 36}, {42, 42}, {52, 48}, {53, 53}, {60, 60}}) {
    CHECK(plan.squares_counted(depth) == counted);
    const Board board = plan.board(order, {path.begin(), path.begin() + depth});
    for (int index = 0; index < plan.depth(); ++index)
      REQUIRE(board[plan.problem.open[index]].has_value() == (index < counted));
  }

  const Strategy printed = completed_strategy(plan, {}, order, 0);
  CHECK(GuidedPlan(CheckedProblem(puzzle), Goal::rows, printed).fingerprint() == plan.fingerprint());

  // The same hint as far from the bottom, with rows from there.
  puzzle.hints = {made.planted.as_hints()[7 * 12 + 5]};
  FillOrder upwards = all_squares(puzzle.size);
  std::ranges::stable_sort(upwards, std::greater{}, &Square::row);
  const GuidedPlan from_bottom(CheckedProblem(puzzle), Goal::rows, {.order = upwards});
  CHECK(from_bottom.orders.front()[3 * 12].square == Square{8, 5});
  CHECK((from_bottom.squares_counted(41) == 36 && from_bottom.squares_counted(42) == 42));
}

TEST_CASE("rows in which a search may end run from the left", "[host]") {
  for (const auto& [size, hinted] : {std::pair{Size{5, 5}, 2 * 5 + 2}, {Size{12, 12}, 10 * 12 + 5}}) {
    const Generated made = planted(size, 1, 4, 10);
    Puzzle puzzle = made.puzzle;
    puzzle.hints = {made.planted.as_hints()[hinted]};
    const CheckedProblem problem(puzzle);
    CHECK(rows_order(problem, problem.open) == problem.open);
  }
}

}  // namespace test
