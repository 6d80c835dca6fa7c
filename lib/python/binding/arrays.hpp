#pragma once

// NumPy arrays, through the buffer protocol. pybind11's own array type would tie a wheel to one NumPy ABI.
#include <pybind11/pybind11.h>
#include <edgematch/edgematch.hpp>
#include <span>

namespace edgematch::python {

namespace py = pybind11;

/// A class or function of the Python package.
inline py::object from_package(const char* name) { return py::module_::import("edgematch").attr(name); }

/// A copy, of one dimension.
template <class Number>
py::object to_numpy(const std::vector<Number>& numbers, const char* dtype) {
  const py::bytearray bytes(reinterpret_cast<const char*>(numbers.data()), numbers.size() * sizeof(Number));
  return py::module_::import("numpy").attr("frombuffer")(bytes, dtype);
}

/// Of the shape (boards, height, width, 2).
inline py::object boards_to_numpy(const std::vector<std::int16_t>& numbers, Size size) {
  return to_numpy(numbers, "int16").attr("reshape")(-1, size.height, size.width, 2);
}

/// The boards in an array of any integers. Reading them needs no interpreter lock.
class BoardArray {
 public:
  /// `dimensions` is 3 for one board, and 4 for many.
  BoardArray(py::handle given, int dimensions)
      : view_(py::buffer(from_package("_arrays").attr("board_array")(given, dimensions)).request()),
        size_{static_cast<int>(view_.shape[dimensions - 2]), static_cast<int>(view_.shape[dimensions - 3])},
        count_(dimensions == 3 ? 1 : view_.shape[0]) {}

  [[nodiscard]] std::size_t count() const { return count_; }
  [[nodiscard]] Board operator[](std::size_t index) const {
    const std::size_t length = array_length(size_);
    return board_from_array(size_, {static_cast<const std::int16_t*>(view_.ptr) + index * length, length});
  }

 private:
  py::buffer_info view_;
  Size size_;
  std::size_t count_;
};

}  // namespace edgematch::python
