#include "platform/environment.hpp"

#include <windows.h>

#include <cwchar>

namespace edgematch::detail {

namespace fs = std::filesystem;

OperatingSystem operating_system() { return OperatingSystem::windows; }

fs::path environment_path(const char* name) {
  const wchar_t* value = _wgetenv(fs::path(name).c_str());
  return value == nullptr ? L"" : value;
}

void set_variable_if_unset(const char* name, const char* value) {
  if (environment_path(name).empty()) _putenv_s(name, value);
}

fs::path library_that_holds(const void* /*address*/) { return {}; }

fs::path configuration_folder() { return environment_path("APPDATA"); }

std::uint64_t host_memory_bytes() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof status;
  GlobalMemoryStatusEx(&status);
  return status.ullTotalPhys;
}

std::set<std::uint32_t> installed_gpu_vendors() {
  constexpr std::wstring_view prefix = L"PCI\\VEN_";
  std::set<std::uint32_t> vendors;
  DISPLAY_DEVICEW adapter{};
  adapter.cb = sizeof adapter;
  for (DWORD index = 0; EnumDisplayDevicesW(nullptr, index, &adapter, 0) != FALSE; ++index) {
    if (std::wstring_view(adapter.DeviceID).starts_with(prefix))
      vendors.insert(std::wcstoul(adapter.DeviceID + prefix.size(), nullptr, 16));
  }
  return vendors;
}

}  // namespace edgematch::detail
