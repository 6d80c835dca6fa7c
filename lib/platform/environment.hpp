#pragma once

// What the library asks about the machine and its user.
#include <filesystem>
#include <string>

namespace edgematch::detail {

/// Empty if the variable is not set.
std::string environment_variable(const char* name);

/// Where the user's programs keep their settings. Empty if the user has no such folder.
std::filesystem::path configuration_folder();

/// True if the operating system has an Nvidia GPU, whether or not OpenCL shows it.
bool has_nvidia_driver();

}  // namespace edgematch::detail
