#pragma once

// Converts boards and records. A Python board knows its puzzle, which reaches it as pybind11's `parent`.
#include "values.hpp"

namespace edgematch::python {

template <class T>
py::object to_python(const T& value, py::handle puzzle) {
  if constexpr (std::is_same_v<T, std::string>) {
    return lenient_text(value);
  } else {
    return py::cast(value, py::return_value_policy::copy, puzzle);
  }
}

/// Its errors name the argument or field.
template <class T>
T from_python(py::handle given, const std::string& name) try {
  return given.cast<T>();
} catch (const InputError& error) {
  throw InputError(name + ": " + error.what());
} catch (const py::cast_error&) {
  throw py::type_error(name + " cannot be " +
                       std::string(py::str(py::module_::import("reprlib").attr("repr")(given))));
}

}  // namespace edgematch::python

namespace pybind11::detail {

template <>
struct type_caster<Board> {
  PYBIND11_TYPE_CASTER(Board, const_name("Board"));

  bool load(handle given, bool) {
    value = BoardArray(given, 3)[0];
    return true;
  }

  static handle cast(const Board& board, return_value_policy, handle puzzle) {
    const object array = boards_to_numpy(boards_to_array({&board, 1}), board.size())[int_(0)];
    return from_package("Board").attr("_of")(puzzle, array).release();
  }
};

template <class T>
struct type_caster<T, std::enable_if_t<HasRecord<T>>> {
  PYBIND11_TYPE_CASTER(T, const_name("record"));

  bool load(handle given, bool) {
    if (!isinstance(given, from_package(Record<T>::name))) return false;
    for_each_field<T>([&](const auto& field) {
      auto& own = value.*field.member;
      own = from_python<std::remove_reference_t<decltype(own)>>(given.attr(field.name), field.name);
    });
    return true;
  }

  static handle cast(const T& from, return_value_policy, handle puzzle) {
    dict fields;
    for_each_field<T>([&](const auto& field) {
      const object converted = to_python(from.*field.member, puzzle);
      fields[field.name] = converted;
      if (std::is_same_v<decltype(field.member), Puzzle T::*>) puzzle = converted;
    });
    return from_package(Record<T>::name)(**fields).release();
  }
};

}  // namespace pybind11::detail
