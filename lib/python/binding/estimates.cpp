#include "module.hpp"

namespace edgematch::python {

static Estimate estimate_tree(const py::object& call, py::handle puzzle) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  auto options = keywords.options<EstimateOptions>();
  keywords.read_with_stop_check("on_progress", options.on_progress);
  return keywords.run([&] { return estimate(problem, options); });
}

void bind_estimates(py::module_& core) {
  core.def("estimate", estimate_tree);
  core.def("estimate_hunt", [](const py::object& call, py::handle puzzle) {
    return with_problem<HuntEstimateOptions>(call, puzzle, estimate_hunt);
  });
  core.def("rank_units", [](const py::object& call, py::handle puzzle) {
    return to_python(with_problem<RankOptions>(call, puzzle, rank_units), puzzle);
  });
  core.def("check_units", [](const py::object& call, py::handle puzzle) {
    Keywords keywords(call);
    const Problem problem = keywords.problem(puzzle);
    const auto plan = keywords.options<PlanOptions>();
    const UnitList units = keywords.options<MergeOptions>().units;
    keywords.run([&] { check_units(problem, plan, units); });
  });
}

}  // namespace edgematch::python
