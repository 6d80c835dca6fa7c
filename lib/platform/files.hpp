#pragma once

// Writing files so that a crash, a full disk or a closed standard stream cannot damage them.
#include <filesystem>
#include <string_view>

namespace edgematch::detail {

/// As `open`, but never returns descriptor 0, 1 or 2. Those are free if the process was started with a
/// standard stream closed, and whatever it prints would then land in the file.
int open_file(const std::filesystem::path& path, int flags);

/// A new or renamed file is not safe from a power cut until its folder is on disk too.
void sync_folder_of(const std::filesystem::path& path);

/// Leaves either the old contents or the new, whatever happens. A link is followed and stays a link. Throws
/// std::system_error.
void replace_file(const std::filesystem::path& path, std::string_view contents);

}  // namespace edgematch::detail
