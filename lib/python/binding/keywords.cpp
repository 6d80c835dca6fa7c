#include "keywords.hpp"

namespace edgematch::python {

std::optional<std::string> Keywords::text_of(const char* name) const {
  if (!unread_.contains(name) || !is_text(unread_[name])) return std::nullopt;
  return unread_.attr("pop")(name).cast<std::string>();
}

void Keywords::read_region(std::vector<Square>& into) {
  if (const auto text = text_of("region")) into = parse_squares(*text);
  read_some("region", into);
}

Problem Keywords::problem(py::handle puzzle) {
  Problem whole = from_python<Puzzle>(puzzle, "puzzle");
  read_region(whole.region);
  read("excluded", whole.excluded);
  return whole;
}

PlanOptions Keywords::plan() {
  PlanOptions options = parse_order(text_of("order").value_or("auto"));
  if (read("order", options.squares)) options.order = Order::listed;
  read("symmetry", options.symmetry);
  read("split_depth", options.split_depth);
  read("pruning", options.pruning);
  return options;
}

SolverOptions Keywords::solver() {
  SolverOptions options;
  read("devices", options.devices);
  read("kernel_folder", options.kernel_folder);
  read("tuning", options.tuning);
  read("tuning_file", options.tuning_file);
  read("hang_limit", options.hang_limit);
  read("memory", options.memory);
  return options;
}

std::stop_token Keywords::stop() {
  // The Call watches the caller's event.
  unread_.attr("pop")("stop", py::none());
  return caller_.stop();
}

std::function<void(const std::string&)> Keywords::on_warning() const {
  return [caller = caller_](const std::string& message) {
    caller.with_lock([&](py::handle call) { call.attr("warn")(lenient_text(message)); });
  };
}

void Keywords::check_all_read() const {
  if (unread_.empty()) return;
  throw py::type_error("unexpected keyword argument " + std::string(py::repr(unread_.begin()->first)));
}

}  // namespace edgematch::python
