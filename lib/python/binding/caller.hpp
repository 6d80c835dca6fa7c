#pragma once

#include <atomic>
#include <thread>

#include "casters.hpp"

namespace edgematch::python {

/// What Python can tell a running call without its taking the interpreter lock.
struct Control {
  std::stop_source stop;
  std::atomic<bool> python_is_ending = false;
};

/// The package's `Call`, as the library's threads use it. They take and release the interpreter lock only
/// here.
class Caller {
 public:
  explicit Caller(py::handle call) : call_(call), control_(&call.attr("control").cast<Control&>()) {}

  [[nodiscard]] std::stop_token stop() const { return control_->stop.get_token(); }

  auto without_lock(const auto& work) const {
    const py::gil_scoped_release released;
    const std::unique_ptr<Control, void (*)(Control*)> on_leaving(control_, sleep_if_ending);
    return work();
  }

  /// `work` gets the `Call`.
  auto with_lock(const auto& work) const {
    sleep_if_ending(control_);
    const py::gil_scoped_acquire held;
    return work(call_);
  }

  /// Has the caller's iterator yield what `make` returns.
  Next send(const auto& make) const {
    const bool wants_more =
        with_lock([&](py::handle call) { return bool(py::bool_(call.attr("send")(make()))); });
    return wants_more ? Next::more : Next::stop;
  }

 private:
  /// While Python ends, it kills a thread that asks for the lock, and in C++ that aborts the process.
  static void sleep_if_ending(Control* control) {
    while (control->python_is_ending) std::this_thread::sleep_for(std::chrono::hours(1));
  }

  py::handle call_;
  Control* control_;
};

}  // namespace edgematch::python
