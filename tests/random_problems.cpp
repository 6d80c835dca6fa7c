#include "random_problems.hpp"

#include "plan/plan.hpp"

namespace test {

int between(Random& random, int least, int most) {
  return least + static_cast<int>(random.below(most - least + 1));
}

static void vary_rules(Random& random, Generated& made) {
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

/// Varies the rules, and gives the planted board as possible hints in a random order.
static std::pair<Problem, std::vector<Hint>> varied_problem(Random& random, Generated made) {
  vary_rules(random, made);
  auto hints = made.planted.as_hints();
  random.shuffle(hints);
  return {made.puzzle, hints};
}

std::pair<Problem, PlanOptions> random_problem(Random& random) {
  const Size size{between(random, 1, 5), between(random, 1, 4)};
  auto [problem, hints] =
      varied_problem(random, planted(size, random.next(), between(random, 1, 4), between(random, 1, 4)));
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

Problem random_problem_in_lines(Random& random) {
  const Size size{between(random, 2, 5), between(random, 2, 5)};
  auto [problem, hints] =
      varied_problem(random, planted(size, random.next(), between(random, 2, 4), between(random, 2, 7)));
  if (random.below(2) == 0) problem.puzzle.hints.assign(hints.begin(), hints.begin() + between(random, 1, 2));
  if (random.below(3) == 0) {
    for (const Hint& hint : std::span(hints).first(hints.size() - between(random, 1, size.squares() / 4)))
      problem.region.push_back(hint.square);
    if (random.below(2) == 0) problem.excluded.push_back(hints.back().placement.piece);
  }
  return problem;
}

std::pair<Problem, PlanOptions> random_problem_for(Random& random, Pruning pruning) {
  auto plain = random_problem(random);
  if (pruning != Pruning::look_ahead) return plain;
  return {random_problem_in_lines(random), {.symmetry = plain.second.symmetry, .pruning = pruning}};
}

bool is_small(const Problem& problem, const PlanOptions& options) {
  const detail::CheckedProblem checked(problem);
  const auto plain = detail::sample_tree(detail::Tree(checked, {.order = checked.open, .pin = {}}),
                                         {.population = 5000, .give_up_above = 2e4});
  return plain.exact && detail::make_plan(problem, options).profile.nodes() < 1e5;
}

Weights random_weights(const Puzzle& puzzle, Random& random, double spread) {
  Weights weights(puzzle);
  for (double& nats : weights.nats) nats = spread * random.fraction();
  return weights;
}

}  // namespace test
