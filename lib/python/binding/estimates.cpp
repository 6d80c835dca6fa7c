#include "module.hpp"

namespace edgematch::python {

static Estimate estimate_tree(const py::object& call, py::handle puzzle) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  EstimateOptions options{.plan = keywords.plan()};
  keywords.read("seed", options.seed);
  keywords.read("samples", options.samples);
  keywords.read_some("units", options.units);
  keywords.read("shard", options.shard);
  keywords.read_with_stop_check("on_progress", options.on_progress);
  return keywords.run([&] { return estimate(problem, options); });
}

static HuntEstimate estimate_passes(const py::object& call, py::handle puzzle) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  HuntEstimateOptions options{.plan = keywords.plan()};
  keywords.read("width", options.width);
  return keywords.run([&] { return estimate_hunt(problem, options); });
}

static py::object best_units(const py::object& call, py::handle puzzle) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  RankOptions options{.plan = keywords.plan(), .stop = keywords.stop()};
  keywords.read_some("units", options.units);
  keywords.read("shard", options.shard);
  keywords.read("keep", options.keep);
  keywords.read("on_progress", options.on_progress);
  return to_python(keywords.run([&] { return rank_units(problem, options); }), puzzle);
}

void bind_estimates(py::module_& core) {
  core.def("estimate", estimate_tree);
  core.def("estimate_hunt", estimate_passes);
  core.def("rank_units", best_units);
  core.def("check_units", [](const py::object& call, py::handle puzzle) {
    Keywords keywords(call);
    const Problem problem = keywords.problem(puzzle);
    const PlanOptions plan = keywords.plan();
    UnitList units;
    keywords.read_some("units", units);
    keywords.run([&] { check_units(problem, plan, units); });
  });
}

}  // namespace edgematch::python
