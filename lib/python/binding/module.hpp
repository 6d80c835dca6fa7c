#pragma once

// The extension module `edgematch._core`. The package wraps it, and `_core.pyi` declares it.
#include "keywords.hpp"

namespace edgematch::python {

void bind_puzzles(py::module_& core);
void bind_formats(py::module_& core);
void bind_estimates(py::module_& core);
void bind_ledgers(py::module_& core);
void bind_devices(py::module_& core);
void bind_searches(py::module_& core);
void bind_completion(py::module_& core);
void bind_maximize(py::module_& core);

}  // namespace edgematch::python
