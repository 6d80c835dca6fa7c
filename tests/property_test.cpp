// Seeded random problems, on every kernel, against the reference search.
#include <set>

#include "model/random.hpp"
#include "plan/plan.hpp"
#include "search/reference.hpp"
#include "support.hpp"

namespace test {
namespace {

using detail::Random;

int between(Random& random, int least, int most) {
  return least + static_cast<int>(random.below(most - least + 1));
}

void vary_rules(Random& random, Generated& made) {
  Puzzle& puzzle = made.puzzle;
  const int rule = between(random, 0, 7);
  if (rule == 0) {  // one palette for frame and interior
    for (Piece& piece : puzzle.pieces) {
      for (Colour& colour : piece)
        colour = colour == Colour::rim ? colour : static_cast<Colour>(1 + static_cast<int>(colour) % 3);
    }
  }
  if (rule == 1 || rule == 2) {
    for (const Hint& hint : made.planted.as_hints()) {
      puzzle.pieces[detail::index_of(hint.placement.piece)] = puzzle.shown(hint.placement);
      made.planted[hint.square]->turns = Turns{0};
    }
    puzzle.pieces_turn = false;
  }
  if (rule == 2 || rule == 3) puzzle.has_rim = false;
  if (rule == 4) puzzle.pieces.push_back(puzzle.pieces[random.below(puzzle.pieces.size())]);
}

std::pair<Problem, PlanOptions> random_problem(Random& random) {
  const Size size{between(random, 1, 5), between(random, 1, 4)};
  Generated made = planted(size, random.next(), between(random, 1, 4), between(random, 1, 4));
  vary_rules(random, made);
  Problem problem = made.puzzle;
  auto hints = made.planted.as_hints();
  random.shuffle(hints);
  if (random.below(2) == 0)
    problem.puzzle.hints.assign(hints.begin(), hints.begin() + between(random, 1, (size.squares() + 2) / 3));
  std::vector<Square> squares = detail::all_squares(size);
  random.shuffle(squares);
  if (random.below(3) == 0 && size.squares() > 4) {
    problem.region.assign(squares.begin(), squares.begin() + between(random, 1, 4));
    if (random.below(2) == 0)
      problem.region = rectangle({}, {std::min(1, size.height - 1), std::min(1, size.width - 1)});
    if (size.squares() > 7) problem.excluded.push_back(hints.back().placement.piece);
  }
  return {problem,
          {.order = static_cast<Order>(random.below(4)),
           .squares = squares,
           .symmetry = static_cast<Symmetry>(random.below(4) == 0)}};
}

bool is_small(const Problem& problem, const PlanOptions& options) {
  const detail::Setting setting(problem);
  const auto plain = detail::sample_tree(detail::Tree(setting, {.order = setting.open, .pin = {}}),
                                         {.population = 5000, .give_up_above = 2e4});
  return plain.exact && detail::make_plan(problem, options).profile.nodes() < 1e5;
}

void check_problem(Solver& solver, const Problem& problem, const PlanOptions& options) {
  const Truth truth = truth_of(problem);
  const detail::Plan plan = detail::make_plan(problem, options);
  const auto reference = detail::reference_search(plan.setting, plan.recipe);
  const Result counted = solver.count(problem, {.plan = options, .by_depth = true});
  CHECK(counted.complete());
  CHECK(counted.solutions == truth.solutions);
  CHECK(counted.distinct == truth.distinct);
  CHECK(counted.nodes == reference.total.nodes);
  CHECK(counted.nodes_by_depth == std::vector<Count>(reference.by_depth.begin(), reference.by_depth.end()));

  std::multiset<std::string> looks;
  const auto keep = [&](const Board& board) {
    REQUIRE(verify(problem.puzzle, board).faults.empty());
    looks.insert(look_of(problem, board));
    return Next::more;
  };
  CHECK(solver.solve(problem, keep, {.plan = options, .by_depth = true}).solutions == truth.solutions);
  CHECK(looks.size() == truth.looks);
  CHECK(std::set(looks.begin(), looks.end()).size() == truth.looks);
}

void check_random_problems(Kernel kernel, int wanted) {
  Solver solver(on_device({.kernel = kernel}));
  for (std::uint64_t seed = 0; wanted > 0; ++seed) {
    Random random(seed * 4 + static_cast<int>(kernel));
    const auto [problem, options] = random_problem(random);
    if (!is_small(problem, options)) continue;
    INFO("seed " << seed << "\n" << format_puzzle(problem.puzzle));
    try {
      check_problem(solver, problem, options);
      --wanted;
    } catch (const InputError& error) {
      REQUIRE(error.what() == Mentions{"the mask kernel cannot run this problem"});
    }
  }
}

}  // namespace

TEST_CASE("the batch kernel agrees with the reference", "[property]") {
  check_random_problems(Kernel::batch, 400);
}
TEST_CASE("the walk kernel agrees with the reference", "[property]") {
  check_random_problems(Kernel::walk, 200);
}
TEST_CASE("the mask kernel agrees with the reference", "[property]") {
  check_random_problems(Kernel::mask, 60);
}

}  // namespace test
