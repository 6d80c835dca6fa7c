#include "platform/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <list>
#include <optional>
#include <string>
#include <system_error>
#include <utility>

namespace edgematch::detail {
namespace {

namespace fs = std::filesystem;

void check(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    const int reason = errno;
    if (number_ >= 0) ::close(number_);
    errno = reason;
  }

  [[nodiscard]] int number() const { return number_; }

  void write(std::string_view contents) const {
    while (!contents.empty()) {
      const auto written = ::write(number_, contents.data(), contents.size());
      check(written >= 0 || errno == EINTR);
      if (written > 0) contents.remove_prefix(written);
    }
  }

  /// Network file systems may report a full disk only here.
  void close() { check(::close(std::exchange(number_, -1)) == 0); }

 private:
  int number_;
};

/// The name that a new file must take to replace `path`. Empty for what cannot be replaced: a device, a pipe,
/// or an open descriptor such as /dev/stdout.
std::optional<fs::path> replaceable_name(fs::path path) {
  // This also throws for links that form a loop.
  if (const auto status = fs::status(path); fs::exists(status) && !fs::is_regular_file(status))
    return std::nullopt;
  while (fs::is_symlink(path)) {
    const fs::path folder = fs::canonical(path.parent_path() / ".");
    if (folder.string().starts_with("/proc/")) return std::nullopt;
    path = folder / fs::read_symlink(path);
  }
  return path;
}

/// Creates a file beside `target`, under a name that nothing else has.
std::pair<fs::path, int> create_draft(const fs::path& target) {
  static std::atomic<unsigned> drafts = 0;
  for (;;) {
    fs::path name = target.parent_path() /
                    ("edgematch-" + std::to_string(::getpid()) + "-" + std::to_string(drafts++) + ".part");
    const int number = open_file(name, O_WRONLY | O_CREAT | O_EXCL);
    if (number >= 0) return {std::move(name), number};
    check(errno == EEXIST);
  }
}

}  // namespace

int open_file(const fs::path& path, int flags) {
  // The free standard descriptors are filled first, since another thread may print at any moment.
  std::list<Descriptor> fillers;
  do {
    fillers.emplace_back(::open("/dev/null", O_RDONLY | O_CLOEXEC));
  } while (fillers.back().number() >= 0 && fillers.back().number() < STDERR_FILENO);
  return ::open(path.c_str(), flags | O_CLOEXEC, 0666);
}

void sync_folder_of(const fs::path& path) {
  const Descriptor folder(open_file(path.parent_path() / ".", O_RDONLY));
  if (folder.number() >= 0) ::fsync(folder.number());
}

void replace_file(const fs::path& path, std::string_view contents) {
  const auto target = replaceable_name(path);
  if (!target) {
    Descriptor stream(open_file(path, O_WRONLY | O_APPEND));
    check(stream.number() >= 0);
    stream.write(contents);
    stream.close();
    return;
  }
  const auto [name, number] = create_draft(*target);
  Descriptor draft(number);
  std::error_code ignored;
  try {
    // Some file systems have no permissions to copy.
    if (fs::exists(*target)) fs::permissions(name, fs::status(*target).permissions(), ignored);
    draft.write(contents);
    check(::fsync(number) == 0);
    draft.close();
    fs::rename(name, *target);
  } catch (...) {
    fs::remove(name, ignored);
    throw;
  }
  sync_folder_of(*target);
}

}  // namespace edgematch::detail
