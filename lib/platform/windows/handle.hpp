#pragma once

// Windows handles, for the other files of this folder.
#include <windows.h>

#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace edgematch::detail {

inline std::error_code last_system_error() {
  return {static_cast<int>(GetLastError()), std::system_category()};
}

/// Throws std::system_error, with the last error, if a call did not succeed.
inline void check_call(BOOL succeeded) {
  if (succeeded == FALSE) throw std::system_error(last_system_error());
}

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

/// Null, with the reason in the last error, if the file does not open. Others may open it too.
inline Handle open_file(const std::filesystem::path& path, DWORD access, DWORD disposition) {
  HANDLE file = CreateFileW(path.c_str(), access, FILE_SHARE_READ | FILE_SHARE_WRITE, nullptr, disposition,
                            FILE_ATTRIBUTE_NORMAL, nullptr);
  return Handle(file == INVALID_HANDLE_VALUE ? nullptr : file);
}

/// Writes at the file's position. False, with the reason in the last error, unless all of it was written.
inline BOOL write_all(const Handle& file, std::string_view text) {
  constexpr std::size_t most_at_once = 1U << 30U;
  for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(text.substr(0, most_at_once).size());
    if (WriteFile(file.get(), text.data(), size, &written, nullptr) == FALSE) return FALSE;
  }
  return TRUE;
}

}  // namespace edgematch::detail
