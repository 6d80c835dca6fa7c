#include "plan/order_search.hpp"

#include "guided/guided_orders.hpp"
#include "model/rectangle.hpp"
#include "plan/plan.hpp"
#include "random_problems.hpp"

namespace test {

using namespace detail;

TEST_CASE("a searched order has every open square, and no sweep is better", "[host]") {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    Random random(seed);
    const Size size{between(random, 1, 12), between(random, 1, 12)};
    const Problem problem = seed % 2 == 0
                                ? random_problem(random).first
                                : generate({size, Seed{seed}, between(random, 1, 6), between(random, 1, 30),
                                            true, between(random, 0, size.squares() / 8)})
                                      .puzzle;
    INFO("seed " << seed);
    const CheckedProblem checked(problem);
    const OrderSearch search(checked);
    const std::vector<FillOrder> orders = search.best_orders();
    for (const FillOrder& order : orders) CHECK(std::ranges::is_permutation(order, checked.open));
    // The search allows itself a slack of 2%, and of a few nodes for each square.
    for (const Sweep sweep : all_sweeps())
      CHECK(search.nodes(orders.front()) <
            search.nodes(sweep_order(checked, sweep)) * 1.03 + 8.0 * checked.open.size() + 1);
  }
}

TEST_CASE("with many colours, both searches grow L-shapes from a corner", "[host]") {
  const CheckedProblem problem(planted({20, 20}, 5, 14, 60).puzzle);
  CHECK(make_plan(problem, {}).profile.nodes() < 1e4);
  CHECK(make_plan(problem, {.order = Order::rows}).profile.nodes() > 1e9);
  for (const bool allows_faults : {false, true})
    CHECK(guided_orders(problem, allows_faults).orders.front() == OrderSearch(problem).best_orders().front());
}

TEST_CASE("past its widest level, an order still keeps to short lines", "[host]") {
  // By the theory no board gets that far, but the planted one does, and a long line would branch off it.
  const Generated made = planted({26, 8}, 3, 30, 30);
  Problem inside(made.puzzle);
  for (const Hint& laid : made.planted.as_hints())
    inside.puzzle.pieces[index_of(laid.placement.piece)] = made.puzzle.shown(laid.placement);
  inside.puzzle.pieces_turn = inside.puzzle.has_rim = false;
  const CheckedProblem problem(inside);
  const FillOrder order = OrderSearch(problem).best_orders().front();
  for (std::size_t level = 0; level + 16 <= order.size(); ++level)
    REQUIRE(rectangle_around(std::span(order).subspan(level, 16), {26, 8}).size.height > 1);
}

TEST_CASE("with few colours, the order shrinks into a corner", "[host]") {
  const FillOrder order =
      OrderSearch(CheckedProblem(planted({16, 16}, 5, 3, 8).puzzle)).best_orders().front();
  const Size last = rectangle_around(std::span(order).last(16), {16, 16}).size;
  CHECK(std::max(last.width, last.height) <= 6);
}

TEST_CASE("the order starts among scattered hints that lie close together", "[host]") {
  const Generated made = planted({20, 20}, 2, 6, 36);
  Puzzle puzzle = made.puzzle;
  for (const Square square : parse_squares("J9 K11 L9 M12 I12 C17 R3"))
    puzzle.hints.push_back({square, *made.planted[square]});
  const Plan plan = make_plan(puzzle, {});
  const std::vector<Square> middle = parse_squares("H8:N13");
  CHECK(std::ranges::count(middle, plan.spec.order.front()) == 1);
  CHECK(100 * plan.profile.nodes() < make_plan(made.puzzle, {}).profile.nodes());
}

}  // namespace test
