#pragma once

// A program that links faulty_driver.cpp has its own OpenCL functions and fsync. They pass each call on,
// unless `faults` says to spoil it.
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>

#include <map>
#include <mutex>
#include <optional>
#include <string>

struct Faults {
  /// The number of the call that fails, from 1.
  long failing_call = 0;
  /// From this read on, the first queue to have read anything is faulty.
  long from_read = 0;
  enum { none, zeroed, stale, dead, hung, miscounting } kind = none;
  /// The number of the buffer, from 1, for which the device has no room.
  long refused_buffer = 0;
  /// What that call or that buffer fails with.
  cl_int refusal = CL_OUT_OF_RESOURCES;
  /// The number of the launches, from 1, whose loop check makes one pass, as if the driver had cut it short.
  long cut_launch = 0;
  bool syncs_fail = false;
  /// If set, new buffers are full of this byte.
  std::optional<char> buffer_filling{};
  /// These replace or scale what the driver reports.
  std::optional<std::size_t> kernel_group_limit{};
  cl_ulong local_bytes_factor = 1;
  std::optional<cl_ulong> launch_nanoseconds{};
  std::optional<cl_uint> claimed_gpu_units{};

  bool reports_local_bytes = false;
  long calls = 0;
  long reads = 0;
  long launches = 0;
  long buffers = 0;
  std::size_t largest_group_launched = 0;
  std::size_t last_search_groups = 0;
  cl_command_queue victim = nullptr;
  std::map<std::size_t, std::string> last_read{};

  bool strikes(cl_command_queue queue) const { return kind != none && queue == victim && reads >= from_read; }
};

inline std::mutex faults_mutex;
inline Faults faults;
