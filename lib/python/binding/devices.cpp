// Listing, checking and tuning devices.
#include "module.hpp"

namespace edgematch::python {

static std::vector<KernelCheck> check_kernels(const py::object& call) {
  Keywords keywords(call);
  const auto solver = keywords.options<SolverOptions>();
  CheckOptions options;
  keywords.read_with_stop_check("on_check", options.on_check);
  return keywords.run([&] { return check_devices(solver, options); });
}

static Tuned tune_devices(const py::object& call, py::handle puzzle) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  const auto solver = keywords.options<SolverOptions>();
  auto options = keywords.options<TuneOptions>();
  keywords.read("on_trial", options.on_trial);
  return keywords.run([&] { return tune(problem, solver, options); });
}

void bind_devices(py::module_& core) {
  core.def("list_devices", [](const py::object& call) { return Keywords(call).run(list_devices); });
  core.def("list_skipped_devices",
           [](const py::object& call) { return Keywords(call).run(list_skipped_devices); });
  core.def("device_advice", [](const py::object& call) { return Keywords(call).run(device_advice); });
  core.def("check_devices", check_kernels);
  core.def("tune", tune_devices);
}

}  // namespace edgematch::python
