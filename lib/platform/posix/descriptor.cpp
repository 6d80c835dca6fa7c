#include "platform/posix/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <list>
#include <utility>

namespace edgematch::detail {

Descriptor::~Descriptor() {
  const int reason = errno;
  if (number_ >= 0) ::close(number_);
  errno = reason;
}

void Descriptor::write(std::string_view contents) const {
  while (!contents.empty()) {
    const auto written = ::write(number_, contents.data(), contents.size());
    check_call(written >= 0 || errno == EINTR);
    if (written > 0) contents.remove_prefix(written);
  }
}

void Descriptor::close() { check_call(::close(std::exchange(number_, -1)) == 0); }

int open_file(const std::filesystem::path& path, int flags) {
  // The free standard descriptors are filled first, since another thread may print at any moment.
  std::list<Descriptor> fillers;
  do {
    fillers.emplace_back(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  } while (fillers.back().number() >= 0 && fillers.back().number() < STDERR_FILENO);
  return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}

int sync_file(int descriptor) {
#ifdef __APPLE__
  // There, `fsync` leaves the data in the drive's cache. Network file systems have nothing stronger.
  if (::fcntl(descriptor, F_FULLFSYNC) == 0) return 0;
#endif
  return ::fsync(descriptor);
}

void sync_folder_of(const std::filesystem::path& path) {
  const Descriptor folder(open_file(path.parent_path() / ".", O_RDONLY));
  if (folder.number() >= 0) sync_file(folder.number());
}

}  // namespace edgematch::detail
