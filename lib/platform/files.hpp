#pragma once

// Opening a file to read it, and writing one so that a crash or a full disk cannot damage it.
#include <cstdio>
#include <filesystem>
#include <memory>
#include <string_view>

namespace edgematch::detail {

using InputFile = std::unique_ptr<std::FILE, void (*)(std::FILE*)>;

/// Null, with the reason in `errno`, if the file does not open.
InputFile open_for_reading(const std::filesystem::path& path);

/// Leaves either the old contents or the new, whatever happens. A link is followed and stays a link. Throws
/// std::system_error.
void replace_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace edgematch::detail
