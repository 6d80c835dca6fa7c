#pragma once

#include "caller.hpp"

namespace edgematch::python {

/// For work that has no partial result, and is ended from its callback.
inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Error("it was stopped, and has no partial result");
}

/// The keyword arguments of one call. One that is missing or None keeps the library's default.
class Keywords {
 public:
  /// `call` is the package's `Call`, which has the options.
  explicit Keywords(const py::object& call) : caller_(call), unread_(call.attr("options").attr("copy")()) {}

  template <class T>
  bool read(const char* name, T& into) {
    const py::object given = unread_.attr("pop")(name, py::none());
    if (given.is_none()) return false;
    into = from_python<T>(given, name);
    return true;
  }

  /// A callback, whose boards are of this puzzle. The Call keeps it alive.
  template <class... Arguments>
  void read(const char* name, std::function<void(Arguments...)>& into, py::handle puzzle = {}) {
    py::object callback;
    if (!read(name, callback)) return;
    into = [caller = caller_, function = py::handle(callback), puzzle](Arguments... arguments) {
      caller.with_lock([&](py::handle) { function(to_python(arguments, puzzle)...); });
    };
  }

  /// A callback that also ends the work after a stop. It is set even if the caller gave none.
  template <class Argument>
  void read_with_stop_check(const char* name, std::function<void(Argument)>& into) {
    read(name, into);
    into = [token = stop(), callers = into](Argument argument) {
      if (callers) callers(argument);
      throw_if_stopped(token);
    };
  }

  /// Reads all that the library's table has for this struct, and its stop, warnings and progress.
  template <class Options>
  Options options(Options own = {}) {
    fill(&own);
    if constexpr (requires { own.stop; }) own.stop = stop();
    if constexpr (requires { own.on_warning; }) own.on_warning = on_warning();
    if constexpr (requires { own.on_progress; }) read("on_progress", own.on_progress);
    if constexpr (requires { own.tuning; }) read("tuning", own.tuning);
    if constexpr (requires { own.guidance; }) read_guidance(own.guidance);
    return own;
  }
  Problem problem(py::handle puzzle) { return options<Problem>(from_python<Puzzle>(puzzle, "puzzle")); }

  /// Throws TypeError for a keyword that was not read. Then runs `work` without the interpreter lock.
  template <class Work>
  auto run(Work work) const {
    check_all_read();
    return caller_.without_lock(work);
  }

 private:
  void check_all_read() const;
  void fill(AnyOptions into);
  void read_guidance(Guidance& into);
  std::stop_token stop();
  [[nodiscard]] std::function<void(const std::string&)> on_warning() const;

  Caller caller_;
  py::dict unread_;
};

/// Runs `work` with the problem and its options, and without the interpreter lock.
template <class Options>
auto with_problem(const py::object& call, py::handle puzzle, const auto& work) {
  Keywords keywords(call);
  const Problem problem = keywords.problem(puzzle);
  auto options = keywords.options<Options>();
  return keywords.run([&] { return work(problem, options); });
}

}  // namespace edgematch::python
