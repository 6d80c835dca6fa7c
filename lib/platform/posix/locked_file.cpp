#include "platform/locked_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/posix/descriptor.hpp"

namespace edgematch::detail {

struct LockedFile::State {
  explicit State(const std::filesystem::path& name) : path(name), file(open_file(name, O_RDWR | O_CREAT)) {}

  std::filesystem::path path;
  Descriptor file;
};

static std::error_code error_of(int status) { return status == 0 ? std::error_code{} : last_system_error(); }

LockedFile::LockedFile(const std::filesystem::path& path) : state_(std::make_unique<State>(path)) {
  check_call(state_->file.number() >= 0);
}

LockedFile::~LockedFile() = default;

std::error_code LockedFile::try_lock() {
  // Unlike a plain POSIX lock, both of these outlast the closing of other descriptors of the file.
#ifdef __linux__
  struct flock one_byte {};
  one_byte.l_type = F_WRLCK;
  one_byte.l_start = lock_offset;
  one_byte.l_len = 1;
  if (::fcntl(state_->file.number(), F_OFD_SETLK, &one_byte) == 0) return {};
#else
  if (::flock(state_->file.number(), LOCK_EX | LOCK_NB) == 0) return {};
#endif
  if (errno == EACCES) return std::make_error_code(std::errc::operation_would_block);
  // Lustre gives ENOSYS unless it is mounted with locks, NFS gives ENOLCK, and a kernel without this kind of
  // lock EINVAL.
  if (errno == ENOSYS || errno == ENOLCK || errno == EINVAL || errno == EOPNOTSUPP)
    return std::make_error_code(std::errc::not_supported);
  return last_system_error();
}

std::uint64_t LockedFile::size() const {
  struct stat status {};
  return ::fstat(state_->file.number(), &status) == 0 ? status.st_size : 0;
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
  if (const auto error = error_of(sync_file(file))) return error;
  // A write at the start may be the first to a new file.
  if (offset == 0) sync_folder_of(state_->path);
  return {};
}

}  // namespace edgematch::detail
