#include "target_trial.hpp"

namespace cli {

using namespace edgematch;

MaximizeResult run_target_trial(const PuzzleArguments& options, Solver solver, const Puzzle& puzzle,
                                Seconds time) {
  MaximizeOptions search = options.maximize_options(puzzle);
  search.time_limit = time;
  return solver.maximize(options.problem_of(puzzle).puzzle, search);
}

}  // namespace cli
