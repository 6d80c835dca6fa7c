#include "faulty_driver.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cstring>

#include "exact/launch.hpp"
#include "guided/kernel_interface.hpp"

namespace {

bool fails_now() {
  const std::lock_guard lock(faults_mutex);
  return ++faults.calls == faults.failing_call;
}

template <class Function>
Function* real(Function* /*ours*/, const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

}  // namespace

// NOLINTBEGIN(readability-identifier-naming,readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)
#define RETURNS_STATUS(name, parameters, arguments) \
  extern "C" cl_int name parameters { return fails_now() ? faults.refusal : real(name, #name) arguments; }
#define RETURNS_OBJECT(type, name, parameters, arguments) \
  extern "C" type name parameters {                       \
    if (!fails_now()) return real(name, #name) arguments; \
    *status = faults.refusal;                             \
    return nullptr;                                       \
  }
#define INFO_CALL(name, type, key) \
  RETURNS_STATUS(name, (type a, key b, size_t c, void* d, size_t* e), (a, b, c, d, e))
#define EVENTS cl_uint x, const cl_event *y, cl_event *z

// clang-format off
RETURNS_STATUS(clGetPlatformIDs, (cl_uint a, cl_platform_id* b, cl_uint* c), (a, b, c))
RETURNS_STATUS(clGetDeviceIDs, (cl_platform_id a, cl_device_type b, cl_uint c, cl_device_id* d, cl_uint* e), (a, b, c, d, e))
INFO_CALL(clGetPlatformInfo, cl_platform_id, cl_platform_info)
RETURNS_OBJECT(cl_context, clCreateContext, (const cl_context_properties* a, cl_uint b, const cl_device_id* c, void (*d)(const char*, const void*, size_t, void*), void* e, cl_int* status), (a, b, c, d, e, status))
RETURNS_OBJECT(cl_command_queue, clCreateCommandQueue, (cl_context a, cl_device_id b, cl_command_queue_properties c, cl_int* status), (a, b, c, status))
RETURNS_OBJECT(cl_program, clCreateProgramWithSource, (cl_context a, cl_uint b, const char** c, const size_t* d, cl_int* status), (a, b, c, d, status))
RETURNS_OBJECT(cl_kernel, clCreateKernel, (cl_program a, const char* b, cl_int* status), (a, b, status))
RETURNS_STATUS(clBuildProgram, (cl_program a, cl_uint b, const cl_device_id* c, const char* d, void (*e)(cl_program, void*), void* f), (a, b, c, d, e, f))
RETURNS_STATUS(clSetKernelArg, (cl_kernel a, cl_uint b, size_t c, const void* d), (a, b, c, d))
RETURNS_STATUS(clFlush, (cl_command_queue a), (a))
// clang-format on

extern "C" cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t size, void* value,
                                  size_t* used) {
  if (fails_now()) return faults.refusal;
  const cl_int status = real(clGetDeviceInfo, "clGetDeviceInfo")(device, name, size, value, used);
  if (const auto units = faults.claimed_gpu_units) {
    if (name == CL_DEVICE_TYPE) *static_cast<cl_device_type*>(value) = CL_DEVICE_TYPE_GPU;
    if (name == CL_DEVICE_MAX_COMPUTE_UNITS) *static_cast<cl_uint*>(value) = *units;
  }
  return status;
}

extern "C" cl_int clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id device,
                                           cl_kernel_work_group_info name, size_t size, void* value,
                                           size_t* used) {
  if (fails_now()) return faults.refusal;
  const cl_int status =
      real(clGetKernelWorkGroupInfo, "clGetKernelWorkGroupInfo")(kernel, device, name, size, value, used);
  if (name == CL_KERNEL_LOCAL_MEM_SIZE) {
    cl_ulong& bytes = *static_cast<cl_ulong*>(value);
    bytes *= faults.local_bytes_factor;
    if (bytes > 0) faults.reports_local_bytes = true;
  }
  if (const auto limit = faults.kernel_group_limit; limit && name == CL_KERNEL_WORK_GROUP_SIZE)
    *static_cast<size_t*>(value) = *limit;
  return status;
}

extern "C" cl_int clGetEventProfilingInfo(cl_event event, cl_profiling_info name, size_t size, void* value,
                                          size_t* used) {
  if (fails_now()) return faults.refusal;
  const cl_int status =
      real(clGetEventProfilingInfo, "clGetEventProfilingInfo")(event, name, size, value, used);
  if (const auto time = faults.launch_nanoseconds)
    *static_cast<cl_ulong*>(value) = name == CL_PROFILING_COMMAND_END ? *time : 0;
  return status;
}

extern "C" cl_int clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions,
                                         const size_t* offset, const size_t* items, const size_t* group_size,
                                         EVENTS) {
  if (fails_now()) return faults.refusal;
  std::array<char, 16> name{};
  clGetKernelInfo(kernel, CL_KERNEL_FUNCTION_NAME, name.size(), name.data(), nullptr);
  {
    const std::lock_guard lock(faults_mutex);
    faults.largest_group_launched = std::max(faults.largest_group_launched, *group_size);
    if (name.data() == std::string_view("search")) faults.last_search_groups = *items / *group_size;
  }
  return real(clEnqueueNDRangeKernel, "clEnqueueNDRangeKernel")(queue, kernel, dimensions, offset, items,
                                                                group_size, x, y, z);
}

extern "C" int fsync(int file) {
  const std::lock_guard lock(faults_mutex);
  if (!faults.syncs_fail) return real(fsync, "fsync")(file);
  errno = ENOSPC;
  return -1;
}

extern "C" cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t size, void* from,
                                 cl_int* status) {
  if (fails_now()) {
    *status = faults.refusal;
    return nullptr;
  }
  const std::lock_guard lock(faults_mutex);
  std::string filled(faults.buffer_filling ? size : 0, faults.buffer_filling.value_or(0));
  if (faults.buffer_filling) {
    flags |= CL_MEM_COPY_HOST_PTR;
    from = filled.data();
  }
  if (++faults.buffers != faults.refused_buffer)
    return real(clCreateBuffer, "clCreateBuffer")(context, flags, size, from, status);
  *status = faults.refusal;
  return nullptr;
}

extern "C" cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                                       size_t size, const void* from, EVENTS) {
  using namespace edgematch::detail;
  if (fails_now()) return faults.refusal;
  const auto pass_on = real(clEnqueueWriteBuffer, "clEnqueueWriteBuffer");
  if (size == sizeof(Control) || size == sizeof(GuidedParams)) {
    std::vector<std::uint32_t> words(size / 4);
    std::memcpy(words.data(), from, size);
    std::uint32_t& rounds = words[(size == sizeof(Control) ? offsetof(LaunchParams, check_rounds)
                                                           : offsetof(GuidedParams, check_rounds)) /
                                  4];
    const std::lock_guard lock(faults_mutex);
    if (rounds == loop_check_rounds && ++faults.launches == faults.cut_launch) {
      rounds = 1;
      return pass_on(queue, buffer, CL_TRUE, offset, size, words.data(), x, y, z);
    }
  }
  return pass_on(queue, buffer, blocking, offset, size, from, x, y, z);
}

extern "C" cl_int clGetEventInfo(cl_event event, cl_event_info name, size_t size, void* value, size_t* used) {
  const auto pass_on = real(clGetEventInfo, "clGetEventInfo");
  cl_command_queue queue = nullptr;
  pass_on(event, CL_EVENT_COMMAND_QUEUE, sizeof(void*), &queue, nullptr);
  const cl_int status = pass_on(event, name, size, value, used);
  // Only the last poll is numbered, so that the numbers do not depend on timing.
  if (*static_cast<cl_int*>(value) == CL_COMPLETE && fails_now()) return faults.refusal;
  const std::lock_guard lock(faults_mutex);
  if (faults.strikes(queue) && faults.kind == Faults::hung) *static_cast<cl_int*>(value) = CL_RUNNING;
  if (faults.strikes(queue) && faults.kind == Faults::dead)
    *static_cast<cl_int*>(value) = CL_OUT_OF_RESOURCES;
  return status;
}

extern "C" cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool /*blocking*/,
                                      size_t offset, size_t size, void* into, EVENTS) {
  if (fails_now()) return faults.refusal;
  const cl_int status =
      real(clEnqueueReadBuffer, "clEnqueueReadBuffer")(queue, buffer, CL_TRUE, offset, size, into, x, y, z);
  const std::lock_guard lock(faults_mutex);
  if (faults.victim == nullptr) faults.victim = queue;
  if (queue != faults.victim) return status;
  ++faults.reads;
  std::string& last = faults.last_read.try_emplace(size, size, '\0').first->second;
  if (!faults.strikes(queue)) last.assign(static_cast<char*>(into), size);
  if (faults.strikes(queue) && faults.kind == Faults::zeroed) std::memset(into, 0, size);
  if (faults.strikes(queue) && faults.kind == Faults::stale) last.copy(static_cast<char*>(into), size);
  // These are the counters of one subtree and the known answer. This adds a board to the subtree's.
  if (faults.strikes(queue) && faults.kind == Faults::miscounting && size == 32)
    ++static_cast<std::uint64_t*>(into)[1];
  return status;
}
// NOLINTEND(readability-identifier-naming,readability-inconsistent-declaration-parameter-name,bugprone-macro-parentheses)
