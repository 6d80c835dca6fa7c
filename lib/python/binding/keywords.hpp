#pragma once

#include "casters.hpp"

namespace edgematch::python {

/// The keyword arguments of one call. One that is missing or None keeps the library's default.
class Keywords {
 public:
  /// `call` is the package's `Call`, which has the options, a stop source and a listener for warnings.
  explicit Keywords(const py::object& call) : call_(call), unread_(call.attr("options").attr("copy")()) {}

  template <class T>
  bool read(const char* name, T& into) {
    const py::object given = unread_.attr("pop")(name, py::none());
    if (given.is_none()) return false;
    into = from_python<T>(given, name);
    return true;
  }

  /// For a list that means everything to the library if it is empty, which a caller would not expect.
  template <class List>
  void read_some(const char* name, List& into) {
    if (read(name, into) && into.empty()) throw InputError(std::string(name) + " is empty");
  }

  void read_region(std::vector<Square>& into);
  Problem problem(py::handle puzzle);
  PlanOptions plan();
  SolverOptions solver();
  std::stop_token stop();
  [[nodiscard]] std::function<void(const std::string&)> on_warning() const;

  /// Throws TypeError for a keyword that was not read. Then runs `work` without the interpreter lock.
  template <class Work>
  auto run(Work work) const {
    check_all_read();
    const py::gil_scoped_release released;
    return work();
  }

 private:
  void check_all_read() const;
  [[nodiscard]] std::optional<std::string> text_of(const char* name) const;

  py::object call_;
  py::dict unread_;
};

}  // namespace edgematch::python
