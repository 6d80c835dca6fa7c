#include "opencl/loader.hpp"

#include "opencl/api.hpp"
#include "platform/environment.hpp"

namespace edgematch::detail {

Loader loader_in_use() {
  using Query = cl_int(CL_API_CALL*)(cl_uint, std::size_t, void*, std::size_t*);
  constexpr cl_uint loader_vendor = 4;
  void* const query = clGetExtensionFunctionAddress("clGetICDLoaderInfoOCLICD");
  std::array<char, 256> vendor{};
  if (query != nullptr) reinterpret_cast<Query>(query)(loader_vendor, vendor.size(), vendor.data(), nullptr);
  if (!std::string_view(vendor.data()).starts_with("OCL Icd")) return Loader::khronos;

  const auto prefix = library_that_holds(query).parent_path() / "..";
  std::error_code unreadable;
  const bool is_cut_off = exists(prefix / "conda-meta", unreadable) &&
                          !exists(prefix / "etc/OpenCL/vendors/ocl-icd-system", unreadable);
  return is_cut_off ? Loader::conda : Loader::ocl_icd;
}

}  // namespace edgematch::detail
