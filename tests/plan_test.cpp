#include "plan/plan.hpp"

#include <cmath>

#include "exact/reference.hpp"
#include "plan/unit_selection.hpp"
#include "plan/wide_real.hpp"
#include "support.hpp"

namespace test {

using namespace detail;

TEST_CASE("counts are exact across 2^32 and 2^64", "[host]") {
  CHECK((Count(UINT32_MAX) + 1).to_string() == "4294967296");
  const Count big = Count(UINT64_MAX) + 1;
  CHECK(big.to_string() == "18446744073709551616");
  CHECK((big * big).to_string() == "340282366920938463463374607431768211456");
  CHECK((big * big).divided_up(big) == big);
  CHECK(Count::parse("018446744073709551616") == big);
  CHECK(big > UINT64_MAX);
  CHECK_FALSE(big.to_uint64());
  CHECK(big * 0 == 0);
  CHECK(error_of([] { return Count::parse("-1"); }) == Mentions{"not a count"});
}

TEST_CASE("units are numbered in lexicographic order, however they are looked up", "[host]") {
  const Plan plan = make_plan(small_puzzle(), {.order = Order::rows});
  TreeSpec first_rows = plan.spec;
  first_rows.order.resize(9);
  std::vector<Path> expected;
  reference_search(plan.problem, first_rows, {}, [&](const Path& path) { expected.push_back(path); });
  REQUIRE(expected.size() > 1000);
  std::sort(expected.begin(), expected.end());
  UnitIndex index(plan.tree, 9);
  Random random(1);
  for (int lookup = 0; lookup < 200; ++lookup) {
    const std::size_t unit = random.below(expected.size());
    REQUIRE(index.path(unit) == expected[unit]);
  }
  CHECK_FALSE(index.path(expected.size()));
  CHECK(index.total() == expected.size());

  UnitSelection selection(parse_units("9, 3-12/3\n# a comment\n5"), {2, 2});
  std::vector<std::uint64_t> chosen;
  while (const auto unit = selection.next(index)) chosen.push_back(*unit);
  CHECK(chosen == std::vector<std::uint64_t>{9, 3, 5});
  CHECK(error_of([&] { UnitSelection(parse_units("99999999"), {}).check_against(index); }) ==
        Mentions{"there is no unit 99999999"});
}

TEST_CASE("unit lists read and write", "[host]") {
  CHECK(to_string(parse_units("5, 10-20 100- 2-999/10")) == "5,10-20,100-,2-999/10");
  CHECK(to_string(as_runs({1, 2, 11, 12, 21, 22, 31})) == "1-31/10,2-22/10");
  CHECK(to_string(as_runs({1, 2, 3, 9, 40})) == "1-3,9,40");
  for (const char* bad : {"", "9-3", "x", "1-5/0", "3/100", "-4"})
    CHECK(error_of([&] { return parse_units(bad); }) == Mentions{"no units"});
  for (const char* bad : {"0/3", "4/3", "3"})
    CHECK(error_of([&] { return parse_shard(bad); }) == Mentions{"not a shard"});
}

TEST_CASE("a listed order must name each square once", "[host]") {
  const auto error_with = [](const char* squares) {
    return error_of([&] {
      return make_plan(small_puzzle(), {.order = Order::listed, .squares = parse_squares(squares)});
    });
  };
  CHECK(error_with("A1:E4") == Mentions{"leaves out A5 and 4 more"});
  CHECK(error_with("A1:E5 b2") == Mentions{"names B2 twice"});
  CHECK(error_with("A1:F5") == Mentions{"F1, which is not on a 5x5 board"});
}

TEST_CASE("a rectangle's symmetry halves its tree", "[host]") {
  const Puzzle puzzle = generate({.size = {4, 6}, .seed = Seed{1}}).puzzle;
  const auto count = [&](Symmetry symmetry) {
    const Plan plan = make_plan(puzzle, {.order = Order::rows, .symmetry = symmetry});
    return reference_search(plan.problem, plan.spec).total;
  };
  CHECK(2 * count(Symmetry::automatic).leaves == count(Symmetry::none).leaves);
  CHECK(count(Symmetry::automatic).nodes < count(Symmetry::none).nodes * 2 / 3);
}

TEST_CASE("the planner is repeatable, and starts beside the hints", "[host]") {
  const Generated made = generate({.size = {12, 12}, .seed = Seed{1}});
  Puzzle puzzle = made.puzzle;
  for (const Square square : parse_squares("A5:L12")) puzzle.hints.push_back({square, *made.planted[square]});
  const Plan plan = make_plan(puzzle, {});
  CHECK(plan.spec == make_plan(puzzle, {}).spec);
  CHECK(plan.spec.order.front().column == 3);
  CHECK(plan.profile.nodes() < make_plan(puzzle, {.order = Order::rows}).profile.nodes());
}

TEST_CASE("sampling is within its error bars, and exact when it sees everything", "[host]") {
  const Plan plan = make_plan(small_puzzle(), {.order = Order::rows});
  const auto nodes = static_cast<double>(reference_search(plan.problem, plan.spec).total.nodes);
  const Estimate rough = estimate(small_puzzle(), {.plan = {.order = Order::rows}, .samples = 4000});
  CHECK(rough.nodes.error > 0);
  CHECK(std::abs(rough.nodes.value - nodes) < 4 * rough.nodes.error);
  const Estimate whole = estimate(small_puzzle(), {.plan = {.order = Order::rows}, .samples = 16'000'000});
  CHECK(whole.nodes.value == nodes);
  CHECK(std::abs(whole.solutions.value / truth_of(small_puzzle()).solutions.to_double() - 1) < 1e-9);
}

TEST_CASE("the theory's factors may be far beyond a double", "[host]") {
  detail::WideReal product = 1;
  for (int factor = 1; factor <= 2000; ++factor) product *= factor;
  CHECK(std::isinf(product.to_double()));
  product += product * 0.5;
  product += 1e300;
  for (int factor = 1; factor <= 2000; ++factor) product *= 1.0 / factor;
  CHECK(std::abs(product.to_double() - 1.5) < 1e-9);

  // The ways to lay out these pieces are over 1e1700. The figure is from the formula in 80-bit numbers.
  const Puzzle big = generate({{26, 26}, Seed{1}, 7, 28}).puzzle;
  const double solutions = estimate(big, {.plan = {.order = Order::rows}, .samples = 16}).theory.solutions;
  CHECK(std::abs(solutions / 1.7266166717904198e28 - 1) < 1e-9);
}

TEST_CASE("with one colour in each palette, the theory is exact", "[host]") {
  const double solutions = estimate(planted({4, 4}, 0, 1, 1).puzzle).theory.solutions;
  CHECK(std::abs(solutions / (24.0 * 40320 * 24 * 256) - 1) < 1e-9);
}

TEST_CASE("ranking keeps the units with the most solutions per node", "[host]") {
  const RankOptions all{.plan = {.order = Order::rows, .split_depth = 5}, .keep = SIZE_MAX};
  const auto ranked = rank_units(small_puzzle(), all);
  REQUIRE(ranked.size() > 10);
  for (std::size_t i = 1; i < ranked.size(); ++i)
    CHECK(ranked[i - 1].solutions / ranked[i - 1].nodes >= ranked[i].solutions / ranked[i].nodes);
  CHECK(ranked.front().solutions / ranked.front().nodes > ranked.back().solutions / ranked.back().nodes);
  CHECK(rank_units(small_puzzle(), {.plan = all.plan, .keep = 3}).back().unit == ranked[2].unit);
}

TEST_CASE("the solutions that ranking expects add up to the estimate's", "[host]") {
  // With one colour in each palette the theory is exact.
  const auto sum_at = [](const Puzzle& puzzle, PlanOptions plan, int depth) {
    plan.split_depth = depth;
    double sum = 0;
    for (const RankedUnit& unit : rank_units(puzzle, {.plan = plan, .keep = SIZE_MAX})) sum += unit.solutions;
    return sum;
  };
  const Puzzle twins = planted({4, 4}, 0, 1, 1).puzzle;
  for (const int depth : {0, 1, 6})
    CHECK(std::abs(sum_at(twins, {}, depth) / estimate(twins).theory.solutions - 1) < 1e-9);

  // At the full depth each unit is a board, so the sum is the count.
  for (const Size size : {Size{4, 4}, {4, 3}, {3, 4}}) {
    const Puzzle puzzle = generate({.size = size, .seed = Seed{2}}).puzzle;
    for (const Symmetry symmetry : {Symmetry::automatic, Symmetry::none}) {
      const PlanOptions plan{.order = Order::rows, .symmetry = symmetry};
      INFO(to_string(size) << ", symmetry " << static_cast<int>(symmetry));
      CHECK(sum_at(puzzle, plan, size.squares()) == truth_of(puzzle).solutions.to_double());
      CHECK(std::abs(sum_at(puzzle, plan, 0) / estimate(puzzle).theory.solutions - 1) < 1e-9);
    }
  }
}

TEST_CASE("planning and ranking are bounded by their work", "[host]") {
  const Puzzle puzzle = planted({26, 26}, 1, 2, 2).puzzle;
  const detail::Plan plan = detail::make_plan(puzzle, {.pruning = Pruning::look_ahead});
  CHECK(detail::affordable_population(plan.tree, 32768) < 500);
  CHECK(error_of([&] { return rank_units(puzzle); }) == Mentions{"--split-depth"});
  CHECK(rank_units(puzzle, {.plan = {.split_depth = 3}, .keep = 5}).size() == 5);
  // The plans of the usual puzzles are what their unit numbers and shards rest on, so no bound may touch
  // them.
  CHECK(detail::affordable_population(detail::make_plan(generate({.size = {16, 16}}).puzzle, {}).tree,
                                      12500) == 12500);
  CHECK(detail::affordable_population(detail::make_plan(generate({.size = {10, 10}}).puzzle, {}).tree,
                                      32768) == 32768);
}

TEST_CASE("the self-test's subtree is the largest that is small enough, however deep the tree", "[host]") {
  const detail::Plan chain = detail::make_plan(planted({26, 26}, 1, 1, 1).puzzle, {});
  const auto answers = detail::find_known_answers(chain.tree, {});
  REQUIRE(!answers.empty());
  CHECK(answers[0].count == detail::SubtreeCount{26 * 26 - 1, 1});
}

}  // namespace test
