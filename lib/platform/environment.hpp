#pragma once

// What the library asks about the machine and its user.
#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

namespace edgematch::detail {

enum class OperatingSystem { posix, windows };

OperatingSystem operating_system();

/// Empty if the variable is not set.
std::filesystem::path environment_path(const char* name);

/// Where the user's programs keep their settings. Empty if the user has no such folder.
std::filesystem::path configuration_folder();

/// The machine's physical memory.
std::uint64_t host_memory_bytes();

/// The PCI vendor numbers of the GPUs that the operating system has, whether or not OpenCL shows them.
std::set<std::uint32_t> installed_gpu_vendors();

}  // namespace edgematch::detail
