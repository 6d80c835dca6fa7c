#include "platform/locked_file.hpp"

#include "platform/windows/handle.hpp"

namespace edgematch::detail {

struct LockedFile::State {
  Handle file;

  [[nodiscard]] BOOL seek(std::uint64_t offset) const {
    LARGE_INTEGER position{};
    position.QuadPart = static_cast<LONGLONG>(offset);
    return SetFilePointerEx(file.get(), position, nullptr, FILE_BEGIN);
  }
};

LockedFile::LockedFile(const std::filesystem::path& path) : state_(std::make_unique<State>()) {
  state_->file = open_file(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
  if (!state_->file) throw std::system_error(last_system_error());
}

LockedFile::~LockedFile() = default;

std::error_code LockedFile::try_lock() {
  if (LockFile(state_->file.get(), 0, lock_offset >> 32U, 1, 0) != FALSE) return {};
  const DWORD error = GetLastError();
  if (error == ERROR_LOCK_VIOLATION) return std::make_error_code(std::errc::operation_would_block);
  if (error == ERROR_NOT_SUPPORTED || error == ERROR_INVALID_FUNCTION)
    return std::make_error_code(std::errc::not_supported);
  return last_system_error();
}

std::uint64_t LockedFile::size() const {
  LARGE_INTEGER size{};
  return GetFileSizeEx(state_->file.get(), &size) != FALSE ? size.QuadPart : 0;
}

std::error_code LockedFile::truncate(std::uint64_t size) {
  const bool is_done = state_->seek(size) != FALSE && SetEndOfFile(state_->file.get()) != FALSE;
  return is_done ? std::error_code{} : last_system_error();
}

std::error_code LockedFile::write_and_sync(std::uint64_t offset, std::string_view text) {
  const bool is_done = state_->seek(offset) != FALSE && write_all(state_->file, text) != FALSE &&
                       FlushFileBuffers(state_->file.get()) != FALSE;
  return is_done ? std::error_code{} : last_system_error();
}

}  // namespace edgematch::detail
