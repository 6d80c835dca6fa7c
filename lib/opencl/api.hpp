#pragma once

// CLHPP's inline code depends on its macros. Under another namespace, our copy cannot be mixed up at link
// time with one that a user's program built with other macros.
#define cl edgematch_cl  // NOLINT(readability-identifier-naming)
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
// Only an older call can ask the loader about itself when there is no platform.
#define CL_USE_DEPRECATED_OPENCL_1_1_APIS
// Apple has deprecated all of OpenCL.
#define CL_SILENCE_DEPRECATION
#include <CL/opencl.hpp>

#include "edgematch/errors.hpp"
#include "model/text.hpp"
#include "opencl/memory_error.hpp"

namespace edgematch::detail {

/// For a buffer that does not fit, Nvidia gives the first of these codes, Intel the second and Mesa the
/// third.
[[noreturn]] inline void throw_failure(const char* what, cl_int code) {
  const std::string message = concat(what, " failed with OpenCL error ", code);
  if (code == CL_MEM_OBJECT_ALLOCATION_FAILURE || code == CL_OUT_OF_HOST_MEMORY ||
      code == CL_OUT_OF_RESOURCES)
    throw DeviceMemoryError(message + ": out of memory or resources");
  throw DeviceError(message);
}

/// Runs OpenCL calls, and turns their failures into DeviceError.
template <class Calls>
auto with_opencl(Calls calls) -> decltype(calls()) {
  try {
    return calls();
  } catch (const cl::Error& error) {
    throw_failure(error.what(), error.err());
  }
}

}  // namespace edgematch::detail
