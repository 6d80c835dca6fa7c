#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace edgematch::detail {

/// Throws InputError beyond the size limit. `-` is standard input.
std::string read_bytes(const std::filesystem::path& file);

/// UTF-8 with plain blanks and line ends, from the encodings that editors and spreadsheets save.
std::string decoded_text(std::string_view bytes);

/// How messages name a file.
std::string source_name(const std::filesystem::path& file);

}  // namespace edgematch::detail
