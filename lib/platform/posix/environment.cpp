#include "platform/environment.hpp"

#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>

namespace edgematch::detail {

namespace fs = std::filesystem;

OperatingSystem operating_system() {
#ifdef __linux__
  std::error_code unreadable;
  return fs::exists("/dev/dxg", unreadable) ? OperatingSystem::wsl : OperatingSystem::gnu_linux;
#else
  return OperatingSystem::other;
#endif
}

fs::path environment_path(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

void set_variable_if_unset(const char* name, const char* value) { ::setenv(name, value, 0); }

fs::path library_that_holds(const void* address) {
  Dl_info library{};
  return ::dladdr(address, &library) != 0 ? library.dli_fname : "";
}

fs::path configuration_folder() {
  if (fs::path folder = environment_path("XDG_CONFIG_HOME"); !folder.empty()) return folder;
  const fs::path home = environment_path("HOME");
  return home.empty() ? home : home / ".config";
}

std::uint64_t host_memory_bytes() {
  return static_cast<std::uint64_t>(sysconf(_SC_PHYS_PAGES)) *
         static_cast<std::uint64_t>(sysconf(_SC_PAGESIZE));
}

std::set<std::uint32_t> installed_gpu_vendors() {
  constexpr std::uint32_t nvidia = 0x10DE;
  std::set<std::uint32_t> vendors;
  std::error_code unreadable;
  // A container has the device files of only those cards that it was given.
  if (fs::exists("/dev/nvidiactl", unreadable) || fs::exists("/usr/lib/wsl/lib/libcuda.so.1", unreadable))
    vendors.insert(nvidia);
  for (const auto& file : fs::directory_iterator("/dev/dri", unreadable)) {
    std::ifstream text("/sys/class/drm" / file.path().filename() / "device/vendor");
    if (std::uint32_t vendor = 0; text >> std::hex >> vendor) vendors.insert(vendor);
  }
  return vendors;
}

}  // namespace edgematch::detail
