#pragma once

// POSIX file descriptors, for the other files of this folder.
#include <cerrno>
#include <filesystem>
#include <string_view>
#include <system_error>

namespace edgematch::detail {

inline std::error_code last_system_error() { return {errno, std::generic_category()}; }

/// Throws std::system_error, with `errno`, if a call did not succeed.
inline void check_call(bool succeeded) {
  if (!succeeded) throw std::system_error(last_system_error());
}

/// Closes a descriptor when it goes out of scope. The number is negative if the file did not open.
class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor();

  [[nodiscard]] int number() const { return number_; }

  /// Writes all of `contents`. Throws std::system_error.
  void write(std::string_view contents) const;
  /// Throws std::system_error, because a network file system may report a full disk only here.
  void close();

 private:
  int number_;
};

/// As `open`, but never returns descriptor 0, 1 or 2. Those are free if the process was started with a
/// standard stream closed, and whatever it prints would then land in the file.
int open_file(const std::filesystem::path& path, int flags);

/// As `fsync`, and as safe from a power cut on every system.
int sync_file(int descriptor);

/// A new or renamed file is not safe from a power cut until its folder is on disk too.
void sync_folder_of(const std::filesystem::path& path);

}  // namespace edgematch::detail
