#include "module.hpp"

namespace edgematch::python {

/// Runs `search` with the puzzle and the options.
static auto with_maximize(const py::object& call, py::handle puzzle, const auto& search) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  MaximizeOptions options{.stop = keywords.stop(),
                          .on_warning = keywords.on_warning(),
                          .region = problem.region,
                          .excluded = problem.excluded};
  keywords.read("goal", options.goal);
  keywords.read("target", options.target);
  keywords.read("target_placed", options.target_placed);
  keywords.read("time_limit", options.time_limit);
  keywords.read("width", options.width);
  keywords.read("strategy", options.strategy);
  keywords.read("seed", options.seed);
  keywords.read("shard", options.shard);
  keywords.read_some("ledger", options.ledger);
  keywords.read("start", options.from);
  keywords.read("on_progress", options.on_progress);
  keywords.read("progress_interval", options.progress_interval);
  keywords.read("on_improvement", options.on_improvement, puzzle);
  return keywords.run([&] { return search(problem.puzzle, options); });
}

void bind_maximize(py::module_& core) {
  core.def("maximize", [](const py::object& call, Solver& solver, py::handle puzzle) {
    return to_python(
        with_maximize(call, puzzle,
                      [&](const auto& own, const auto& options) { return solver.maximize(own, options); }),
        puzzle);
  });
  core.def("derive_strategy", [](const py::object& call, Solver& solver, py::handle puzzle) {
    return with_maximize(call, puzzle, [&](const auto& own, const auto& options) {
      return solver.derive_strategy(own, options);
    });
  });
  core.def("check_maximize",
           [](const py::object& call, py::handle puzzle) { with_maximize(call, puzzle, check_maximize); });
}

}  // namespace edgematch::python
