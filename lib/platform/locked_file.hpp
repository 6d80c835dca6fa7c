#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace edgematch::detail {

/// A file that one process at a time writes in place. The lock ends with the object, or with the process.
class LockedFile {
 public:
  /// Creates the file if need be. Throws std::system_error.
  explicit LockedFile(const std::filesystem::path& path);
  ~LockedFile();

  /// Gives `std::errc::operation_would_block` if another writer has the lock, and `std::errc::not_supported`
  /// if the file system has no locks.
  [[nodiscard]] std::error_code try_lock();
  /// 0 if the system does not say.
  [[nodiscard]] std::uint64_t size() const;
  [[nodiscard]] std::error_code truncate(std::uint64_t size);
  /// Returns once the text is on disk.
  [[nodiscard]] std::error_code write_and_sync(std::uint64_t offset, std::string_view text);

 private:
  /// On Windows and SMB a lock keeps readers out too. So it covers only this byte, which no file has.
  static constexpr std::uint64_t lock_offset = std::uint64_t{1} << 62U;

  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace edgematch::detail
