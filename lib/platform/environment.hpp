#pragma once

// What the library asks about the machine and its user.
#include <cstdint>
#include <filesystem>
#include <set>
#include <string>

namespace edgematch::detail {

/// `wsl` is Linux inside Windows, and `other` is any other POSIX system.
enum class OperatingSystem { gnu_linux, wsl, windows, other };

OperatingSystem operating_system();

/// Empty if the variable is not set.
std::filesystem::path environment_path(const char* name);
void set_variable_if_unset(const char* name, const char* value);

/// The file of the shared library in which this address is. Empty if that is not known.
std::filesystem::path library_that_holds(const void* address);

/// Where the user's programs keep their settings. Empty if the user has no such folder.
std::filesystem::path configuration_folder();

/// The machine's physical memory.
std::uint64_t host_memory_bytes();

/// The PCI vendor numbers of the GPUs that the operating system has, whether or not OpenCL shows them.
std::set<std::uint32_t> installed_gpu_vendors();

}  // namespace edgematch::detail
