#include "platform/locked_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "platform/posix/descriptor.hpp"

namespace edgematch::detail {

struct LockedFile::State {
  explicit State(const std::filesystem::path& name) : path(name), file(open_file(name, O_RDWR | O_CREAT)) {}

  std::filesystem::path path;
  Descriptor file;
};

static std::error_code error_of(int status) { return status == 0 ? std::error_code{} : last_system_error(); }

static bool is_on_smb(int file) {
  constexpr std::uint32_t cifs = 0xFF534D42;
  constexpr std::uint32_t smb2 = 0xFE534D42;
  struct statfs system {};
  if (::fstatfs(file, &system) != 0) return false;
  const auto type = static_cast<std::uint32_t>(system.f_type);
  return type == cifs || type == smb2;
}

LockedFile::LockedFile(const std::filesystem::path& path) : state_(std::make_unique<State>(path)) {
  check_call(state_->file.number() >= 0);
}

LockedFile::~LockedFile() = default;

std::error_code LockedFile::try_lock() {
  const int file = state_->file.number();
  struct flock one_byte {};
  one_byte.l_type = F_WRLCK;
  one_byte.l_start = lock_offset;
  one_byte.l_len = 1;
  // Elsewhere it must be flock, since that is what keeps out a writer of the first release.
  if ((is_on_smb(file) ? ::fcntl(file, F_OFD_SETLK, &one_byte) : ::flock(file, LOCK_EX | LOCK_NB)) == 0)
    return {};
  if (errno == EACCES) return std::make_error_code(std::errc::operation_would_block);
  // Lustre gives the first of these unless it is mounted with locks, and NFS the second.
  if (errno == ENOSYS || errno == ENOLCK) return std::make_error_code(std::errc::not_supported);
  return last_system_error();
}

std::uint64_t LockedFile::size() const {
  struct stat status {};
  return ::fstat(state_->file.number(), &status) == 0 ? status.st_size : 0;
}

std::size_t LockedFile::read(std::uint64_t offset, std::span<char> into) const {
  for (;;) {
    const auto count = ::pread(state_->file.number(), into.data(), into.size(), static_cast<off_t>(offset));
    if (count >= 0) return count;
    check_call(errno == EINTR);
  }
}

std::error_code LockedFile::truncate(std::uint64_t size) {
  return error_of(::ftruncate(state_->file.number(), static_cast<off_t>(size)));
}

std::error_code LockedFile::write_and_sync(std::uint64_t offset, std::string_view text) {
  const int file = state_->file.number();
  for (std::size_t done = 0; done < text.size();) {
    const auto written =
        ::pwrite(file, text.data() + done, text.size() - done, static_cast<off_t>(offset + done));
    if (written < 0 && errno != EINTR) return last_system_error();
    if (written > 0) done += written;
  }
  if (const auto error = error_of(::fsync(file))) return error;
  // A write at the start may be the first to a new file.
  if (offset == 0) sync_folder_of(state_->path);
  return {};
}

}  // namespace edgematch::detail
