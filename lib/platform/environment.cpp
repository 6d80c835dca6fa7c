#include "platform/environment.hpp"

#include <cstdlib>

namespace edgematch::detail {

std::string environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

std::filesystem::path configuration_folder() {
  if (const std::string folder = environment_variable("XDG_CONFIG_HOME"); !folder.empty()) return folder;
  const std::filesystem::path home = environment_variable("HOME");
  return home.empty() ? home : home / ".config";
}

bool has_nvidia_driver() {
  std::error_code unreadable;
  return std::filesystem::exists("/dev/nvidiactl", unreadable);
}

}  // namespace edgematch::detail
