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

/// The keywords that the library's table has for these structs, each with its help.
template <class... Structs>
static py::dict keywords_of() {
  py::dict help;
  const auto add = [&](auto defaults) {
    for (const NamedOption& option : option_table()) {
      if (!option.keyword.empty() && option.field_in(&defaults))
        help[py::str(option.keyword)] = option.help_with_default(&defaults);
    }
  };
  (add(Structs{}), ...);
  return help;
}

/// By the class or function of the package that declares them.
static std::map<std::string, py::dict> keyword_help() {
  return {{"ReadOptions", keywords_of<ReadOptions>()},
          {"BoardReadOptions", keywords_of<BoardReadOptions>()},
          {"SolverOptions", keywords_of<SolverOptions>()},
          {"RegionOptions", keywords_of<Problem>()},
          {"PlanOptions", keywords_of<Problem, PlanOptions>()},
          {"SearchOptions", keywords_of<Problem, SearchOptions>()},
          {"CompletionOptions", keywords_of<Problem, CompletionOptions>()},
          {"StartOptions", keywords_of<Problem, StartOptions>()},
          {"MaximizeOptions", keywords_of<MaximizeOptions>()},
          {"TuneOptions", keywords_of<Problem, SolverOptions, TuneOptions>()},
          {"generate", keywords_of<GenerateOptions>()},
          {"estimate", keywords_of<Problem, EstimateOptions>()},
          {"estimate_hunt", keywords_of<Problem, HuntEstimateOptions>()},
          {"rank_units", keywords_of<Problem, RankOptions>()},
          {"merge_ledgers", keywords_of<MergeOptions>()}};
}

PYBIND11_MODULE(_core, core) {
  py::register_local_exception_translator(translate);
  core.def("version", version);
  core.def("keyword_help", keyword_help);
  py::class_<Control>(core, "Control", py::module_local())
      .def(py::init<>())
      .def("request_stop", [](Control& control) { control.stop.request_stop(); })
      .def("keep_out_of_python", [](Control& control) { control.python_is_ending = true; });
  for (const auto bind : {bind_puzzles, bind_formats, bind_estimates, bind_ledgers, bind_devices,
                          bind_searches, bind_completion, bind_maximize})
    bind(core);
}

}  // namespace edgematch::python
