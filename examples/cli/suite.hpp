#pragma once

// A benchmark of breadth: generated puzzles of many sizes, colours and rules, all meant to be easy. Its worst
// times show what the planner handles badly.
#include <edgematch/edgematch.hpp>

#include "output.hpp"
#include "waiting.hpp"

namespace cli {

/// `puzzles` has each one by its name, and `workloads` each timed call, the worst first.
Json run_suite(edgematch::Solver& solver, edgematch::Seed seed, edgematch::Seconds limit, Waiting& waiting);

void print_suite(const Json& suite);

}  // namespace cli
