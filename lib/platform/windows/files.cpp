#include "platform/files.hpp"

#include <atomic>
#include <optional>
#include <string>
#include <utility>

#include "platform/windows/handle.hpp"

namespace edgematch::detail {
namespace {

namespace fs = std::filesystem;

/// The name that a new file must take to replace `path`. Empty for what cannot be replaced, such as NUL.
std::optional<fs::path> replaceable_name(const fs::path& path) {
  const Handle file = open_file(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING);
  if (!file) return path;
  if (GetFileType(file.get()) != FILE_TYPE_DISK) return std::nullopt;
  // MinGW's std::filesystem does not follow links.
  std::wstring target(UNICODE_STRING_MAX_CHARS, L'\0');
  target.resize(GetFinalPathNameByHandleW(file.get(), target.data(), UNICODE_STRING_MAX_CHARS, 0));
  return target.empty() ? path : fs::path(target);
}

/// Creates a file beside `target`, under a name that nothing else has.
std::pair<fs::path, Handle> create_draft(const fs::path& target) {
  static std::atomic<unsigned> drafts = 0;
  for (;;) {
    fs::path name = target;
    name.replace_filename("edgematch-" + std::to_string(GetCurrentProcessId()) + "-" +
                          std::to_string(drafts++) + ".part");
    Handle draft = open_file(name, GENERIC_WRITE, CREATE_NEW);
    if (draft) return {std::move(name), std::move(draft)};
    if (GetLastError() != ERROR_FILE_EXISTS) throw std::system_error(last_system_error());
  }
}

}  // namespace

InputFile open_for_reading(const fs::path& path) {
  return {_wfopen(path.c_str(), L"rbN"), [](std::FILE* file) { static_cast<void>(std::fclose(file)); }};
}

void replace_file(const fs::path& path, std::string_view contents) {
  const auto target = replaceable_name(path);
  if (!target) {
    const Handle stream = open_file(path, GENERIC_WRITE, OPEN_EXISTING);
    check_call(stream ? write_all(stream, contents) : FALSE);
    return;
  }
  auto [name, draft] = create_draft(*target);
  try {
    check_call(write_all(draft, contents));
    check_call(FlushFileBuffers(draft.get()));
    draft.reset();
    check_call(
        MoveFileExW(name.c_str(), target->c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH));
  } catch (...) {
    draft.reset();
    DeleteFileW(name.c_str());
    throw;
  }
}

}  // namespace edgematch::detail
