// The user's own CLHPP code, with other macros than the library's: a later version, and no exceptions.
#define CL_HPP_TARGET_OPENCL_VERSION 300
#include <CL/opencl.hpp>
#include <cstdlib>

// With the library's copy of this inline function, the failure would be an exception.
[[gnu::constructor]] static void expect_error_codes() {
  cl_int status = CL_SUCCESS;
  const cl::Buffer buffer(cl::Context(), CL_MEM_READ_WRITE, 0, nullptr, &status);
  if (status == CL_SUCCESS) std::abort();
}
