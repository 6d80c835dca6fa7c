#include "module.hpp"

namespace edgematch::python {

static void raise(const char* type, const Error& error, const auto&... more) {
  const py::object exception = from_package(type)(lenient_text(error.what()), lenient_text(more)...);
  PyErr_SetObject(py::type::of(exception).ptr(), exception.ptr());
}

static void translate(std::exception_ptr thrown) try {
  std::rethrow_exception(std::move(thrown));
} catch (const InputError& error) {
  raise("InputError", error);
} catch (const StorageError& error) {
  raise("StorageError", error);
} catch (const NoDeviceError& error) {
  raise("NoDeviceError", error);
} catch (const BuildError& error) {
  raise("BuildError", error, error.log());
} catch (const DeviceError& error) {
  raise("DeviceError", error);
} catch (const Error& error) {
  raise("Error", error);
}

PYBIND11_MODULE(_core, core) {
  py::register_local_exception_translator(translate);
  core.def("version", version);
  py::class_<Control>(core, "Control", py::module_local())
      .def(py::init<>())
      .def("request_stop", [](Control& control) { control.stop.request_stop(); })
      .def("keep_out_of_python", [](Control& control) { control.python_is_ending = true; });
  for (const auto bind : {bind_puzzles, bind_formats, bind_estimates, bind_ledgers, bind_devices,
                          bind_searches, bind_completion, bind_maximize})
    bind(core);
}

}  // namespace edgematch::python
