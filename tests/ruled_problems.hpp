#pragma once

// Seeded random problems with rules, halves or a rim that meets inside. Their solutions are those of a
// plainer problem that pass the tests' own reading of the rules, so they owe nothing to the library's.
#include "random_problems.hpp"

namespace test {

struct RuledProblem {
  Problem problem;
  PlanOptions plan;
  std::vector<Board> solutions{};

  /// The same for boards that look alike, up to the rotations that keep the hints and the rules.
  [[nodiscard]] std::string look_of(const Board& board) const;
  [[nodiscard]] std::size_t looks() const;
  [[nodiscard]] Tally tally() const;

  std::vector<Turns> rotations{};
};

/// Empty if it would take the reference long, or if a rule leaves a square no move.
std::optional<RuledProblem> random_ruled_problem(Random& random, Pruning pruning, Match match);

bool keeps_rules(const Puzzle& puzzle, const Board& board);

/// A rule that this piece keeps, for its square and perhaps for others.
Rule random_rule(Random& random, const Puzzle& puzzle, const Hint& piece);

}  // namespace test
