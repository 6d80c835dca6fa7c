#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

#include "platform/locked_file.hpp"

namespace edgematch::detail {

/// An append-only file of lines, each with a checksum that also covers all the lines before it.
/// It knows nothing of what the lines say.
class LedgerFile {
 public:
  enum class Access { read, append };

  /// To append, creates the file if need be and locks it. Throws InputError if another writer has it. On a
  /// file system with no locks, `append` throws that instead, once the other has written.
  LedgerFile(std::filesystem::path path, Access access);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  /// Visits each whole record, and changes nothing. Throws InputError for damage anywhere but in the last
  /// line.
  void read(const std::function<void(std::string_view)>& visit);
  /// After `read`: whether the file ends in a record that was not written in full.
  [[nodiscard]] bool has_torn_tail() const { return torn_; }

  /// After `read`. Drops a torn tail first, and returns once the record is on disk. Throws StorageError.
  void append(std::string_view record);
  /// A whole ledger that has just this record.
  static std::string text_of(std::string_view record);
  [[nodiscard]] bool has_appended() const { return has_appended_; }

 private:
  [[noreturn]] void refuse(const std::string& reason) const;

  std::filesystem::path path_;
  /// Empty if the ledger is only read.
  std::optional<LockedFile> file_;
  /// The size that this writer last left the file with.
  std::uint64_t known_size_ = 0;
  std::uint64_t good_bytes_ = 0;
  std::uint32_t checksum_ = 0;
  bool torn_ = false;
  bool has_appended_ = false;
};

}  // namespace edgematch::detail
