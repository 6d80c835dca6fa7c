#pragma once

// CLHPP's inline code depends on its macros. Under another namespace, our copy cannot be mixed up at link
// time with one that a user's program built with other macros.
#define cl edgematch_cl  // NOLINT(readability-identifier-naming)
#define CL_HPP_TARGET_OPENCL_VERSION 120
#define CL_HPP_MINIMUM_OPENCL_VERSION 120
#define CL_HPP_ENABLE_EXCEPTIONS
#include <CL/opencl.hpp>

#include "edgematch/errors.hpp"
#include "model/text.hpp"
#include "opencl/memory_error.hpp"

namespace edgematch::detail {

/// Runs OpenCL calls, and turns their failures into DeviceError.
template <class Calls>
auto with_opencl(Calls calls) -> decltype(calls()) {
  try {
    return calls();
  } catch (const cl::Error& error) {
    const std::string message = concat(error.what(), " failed with OpenCL error ", error.err());
    if (error.err() == CL_MEM_OBJECT_ALLOCATION_FAILURE) throw DeviceMemoryError(message);
    if (error.err() == CL_OUT_OF_HOST_MEMORY) throw DeviceError(message + ": out of host memory");
    throw DeviceError(message);
  }
}

}  // namespace edgematch::detail
