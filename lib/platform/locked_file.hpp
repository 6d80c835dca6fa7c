#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace edgematch::detail {

class Descriptor;

/// A file that one process at a time writes in place. The lock ends with the object, or with the process.
class LockedFile {
 public:
  /// Creates the file if need be. Throws std::system_error.
  explicit LockedFile(std::filesystem::path path);
  ~LockedFile();

  /// Gives `std::errc::operation_would_block` if another writer has the lock.
  [[nodiscard]] std::error_code try_lock();
  [[nodiscard]] std::error_code truncate(std::uint64_t size);
  /// Returns once the text is on disk.
  [[nodiscard]] std::error_code write_and_sync(std::uint64_t offset, std::string_view text);

 private:
  std::filesystem::path path_;
  std::unique_ptr<Descriptor> file_;
};

}  // namespace edgematch::detail
