#include "platform/locked_file.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "platform/descriptor.hpp"

namespace edgematch::detail {

static std::error_code error_of(int status) { return status == 0 ? std::error_code{} : last_system_error(); }

LockedFile::LockedFile(std::filesystem::path path)
    : path_(std::move(path)), file_(std::make_unique<Descriptor>(open_file(path_, O_RDWR | O_CREAT))) {
  check_call(file_->number() >= 0);
}

LockedFile::~LockedFile() = default;

std::error_code LockedFile::try_lock() { return error_of(::flock(file_->number(), LOCK_EX | LOCK_NB)); }

std::error_code LockedFile::truncate(std::uint64_t size) {
  return error_of(::ftruncate(file_->number(), static_cast<off_t>(size)));
}

std::error_code LockedFile::write_and_sync(std::uint64_t offset, std::string_view text) {
  for (std::size_t done = 0; done < text.size();) {
    const auto written =
        ::pwrite(file_->number(), text.data() + done, text.size() - done, static_cast<off_t>(offset + done));
    if (written < 0 && errno != EINTR) return last_system_error();
    if (written > 0) done += written;
  }
  if (const auto error = error_of(::fsync(file_->number()))) return error;
  // A write at the start may be the first to a new file.
  if (offset == 0) sync_folder_of(path_);
  return {};
}

}  // namespace edgematch::detail
