#pragma once

// Where exceptions become error handles, and C's pointers are checked.
#include <edgematch/edgematch.h>
#include <edgematch/edgematch.hpp>
#include <span>
#include <type_traits>

namespace edgematch::c {

/// An error that only the C API has.
struct CodedError : Error {
  CodedError(edgematch_code its_code, const std::string& message) : Error(message), code(its_code) {}

  edgematch_code code;
};

/// Call it in a catch block.
edgematch_code store_current_exception(edgematch_error** error) noexcept;

/// Runs the body of a call that returns a code.
template <class Body>
edgematch_code attempt(edgematch_error** error, Body body) noexcept try {
  if (error != nullptr && *error != nullptr) return edgematch_error_code(*error);
  body();
  return EDGEMATCH_OK;
} catch (...) {
  return store_current_exception(error);
}

/// Runs the body of a call that returns a new handle.
template <class Body>
auto* create(edgematch_error** error, Body body) noexcept {
  using Handle = std::invoke_result_t<Body>;
  Handle* handle = nullptr;
  attempt(error, [&] { handle = new Handle(body()); });  // NOLINT(bugprone-unhandled-exception-at-new)
  return handle;
}

template <class Pointee>
Pointee* required(Pointee* pointer, const char* name) {
  if (pointer == nullptr) throw InputError(std::string(name) + " is NULL");
  return pointer;
}

template <class Element>
std::span<Element> array_at(Element* first, std::size_t length, const char* name) {
  return {length == 0 ? first : required(first, name), length};
}

}  // namespace edgematch::c
