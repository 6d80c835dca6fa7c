#include "platform/files.hpp"

#include <fcntl.h>
#include <unistd.h>

#include <atomic>
#include <optional>
#include <string>
#include <utility>

#include "platform/posix/descriptor.hpp"

namespace edgematch::detail {
namespace {

namespace fs = std::filesystem;

/// The name that a new file must take to replace `path`. Empty for what cannot be replaced: a device, a pipe,
/// or an open descriptor such as /dev/stdout.
std::optional<fs::path> replaceable_name(fs::path path) {
  // This also throws for links that form a loop.
  if (const auto status = fs::status(path); fs::exists(status) && !fs::is_regular_file(status))
    return std::nullopt;
  for (;;) {
    const fs::path folder = fs::canonical(path.parent_path() / ".");
    // Linux lists descriptors in the first, and macOS and FreeBSD in the second.
    if (folder.string().starts_with("/proc/") || folder == "/dev/fd") return std::nullopt;
    if (!fs::is_symlink(path)) return path;
    path = folder / fs::read_symlink(path);
  }
}

/// Creates a file beside `target`, under a name that nothing else has.
std::pair<fs::path, int> create_draft(const fs::path& target) {
  static std::atomic<unsigned> drafts = 0;
  for (;;) {
    fs::path name = target.parent_path() /
                    ("edgematch-" + std::to_string(::getpid()) + "-" + std::to_string(drafts++) + ".part");
    const int number = open_file(name, O_WRONLY | O_CREAT | O_EXCL);
    if (number >= 0) return {std::move(name), number};
    check_call(errno == EEXIST);
  }
}

}  // namespace

InputFile open_for_reading(const fs::path& path) {
  return {std::fopen(path.c_str(), "rbe"), [](std::FILE* file) { static_cast<void>(std::fclose(file)); }};
}

void replace_file(const fs::path& path, std::string_view contents) {
  const auto target = replaceable_name(path);
  if (!target) {
    Descriptor stream(open_file(path, O_WRONLY | O_APPEND));
    check_call(stream.number() >= 0);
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
    check_call(sync_file(number) == 0);
    draft.close();
    fs::rename(name, *target);
  } catch (...) {
    fs::remove(name, ignored);
    throw;
  }
  sync_folder_of(*target);
}

}  // namespace edgematch::detail
