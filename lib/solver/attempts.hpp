#pragma once

// A search on a device takes a while to plan and to compile, and an easy puzzle is solved sooner than that.
// So the host first tries both searches in turn, each time with twice the effort. A backtracker suits many
// colours, and a beam suits few.
#include "dispatch/dispatcher.hpp"
#include "edgematch/solver.hpp"
#include "guided/jobs/jobs.hpp"
#include "plan/order_search.hpp"

namespace edgematch::detail {

/// What complex theory says of the way to a first solution, in the best order.
struct Prospects {
  explicit Prospects(const CheckedProblem& problem);

  /// A beam then has a fair chance, even a narrow one.
  [[nodiscard]] bool has_many_solutions() const { return WideReal(1e6) < solutions; }
  /// In such a tree, a backtracker never gets back to its early choices.
  [[nodiscard]] bool is_endless() const { return WideReal(1e15) < nodes; }

  FillOrder order;
  WideReal nodes;
  WideReal solutions;
};

struct Attempts {
  /// Its `search` is the one that found the latest board.
  Result result;
  /// True if nothing is left for a search to do.
  bool is_over = false;
  /// The boards that the caller has had, each a different distinct solution.
  std::vector<Board> shown{};
};

/// They end once the caller has enough, a search on the devices would do better, or the backtracker has shown
/// that there is no solution.
Attempts run_attempts(DevicePool& pool, const CheckedProblem& problem, const SearchOptions& options,
                      const BoardCallback& on_board);

/// The same before a search for the best board, since none is better than a solution. They get half of
/// the time at most, and none if the options ask for one particular search.
SolutionAttempt attempt_solution(DevicePool& pool, const Puzzle& puzzle, const MaximizeOptions& options);

}  // namespace edgematch::detail
