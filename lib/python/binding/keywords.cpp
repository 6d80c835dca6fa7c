#include "keywords.hpp"

namespace edgematch::python {

template <class T>
static OptionValue value_of(const NamedOption& option, py::handle given) {
  constexpr bool is_squares = std::is_same_v<T, std::vector<Square>>;
  if ((is_squares || std::is_same_v<T, PlanOptions>)&&is_text(given))
    return option.parse(given.cast<std::string>());
  if constexpr (std::is_same_v<T, PlanOptions>) {
    return PlanOptions{Order::listed, from_python<std::vector<Square>>(given, option.keyword)};
  } else {
    T value = from_python<T>(given, option.keyword);
    // The library would take these as not given, so that no region would mean all squares.
    if constexpr (is_squares || std::is_same_v<T, UnitList> || std::is_same_v<T, std::filesystem::path>) {
      if (value.empty()) throw InputError(option.keyword + " is empty");
    }
    return value;
  }
}

void Keywords::fill(AnyOptions into) {
  for (const NamedOption& option : option_table()) {
    const auto field = option.keyword.empty() ? std::nullopt : option.field_in(into);
    py::object given;
    if (field && read(option.keyword.c_str(), given))
      field->set(std::visit([&]<class T>(const T&) { return value_of<T>(option, given); }, option.blank));
  }
}

void Keywords::read_guidance(Guidance& into) {
  read("weights", into.weights);
  py::object given;
  if (!read("starts", given)) return;
  const BoardArray starts(given, 4);
  if (starts.count() == 0) throw InputError("starts is empty");
  into.starts.reserve(starts.count());
  for (std::size_t index = 0; index < starts.count(); ++index) into.starts.push_back(starts[index]);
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
