#pragma once

// Seeded random problems for property tests: hints, regions, twins, spare pieces, no rim, and any order.
#include "model/random.hpp"
#include "support.hpp"

namespace test {

using detail::Random;

int between(Random& random, int least, int most);
std::pair<Problem, PlanOptions> random_problem(Random& random);
/// True if the reference search is quick on it.
bool is_small(const Problem& problem, const PlanOptions& options);

/// With lines that are long enough for a look-ahead to prune, even if it is a region.
Problem random_problem_in_lines(Random& random);
/// One of the two kinds, as suits the pruning.
std::pair<Problem, PlanOptions> random_problem_for(Random& random, Pruning pruning);

/// From 0 to `spread` nats.
Weights random_weights(const Puzzle& puzzle, Random& random, double spread);

}  // namespace test
