#include "module.hpp"

namespace edgematch::python {

/// Runs `search` with the puzzle and the options.
static auto with_maximize(const py::object& call, py::handle puzzle, const auto& search) {
  Keywords keywords(call);
  const auto own = from_python<Puzzle>(puzzle, "puzzle");
  auto options = keywords.options<MaximizeOptions>();
  keywords.read("start", options.from);
  keywords.read("on_improvement", options.on_improvement, puzzle);
  keywords.read("on_kept", options.on_kept, puzzle);
  return keywords.run([&] { return search(own, options); });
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
