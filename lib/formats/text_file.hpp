#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

/// Throws InputError beyond the size limit. `-` is standard input.
std::string read_bytes(const std::filesystem::path& file, std::size_t most_bytes = max_file_bytes);

/// UTF-8 with plain blanks and line ends, from the encodings that editors and spreadsheets save.
std::string decoded_text(std::string_view bytes, std::size_t most_bytes = max_file_bytes);

/// How messages name a file.
std::string source_name(const std::filesystem::path& file);

}  // namespace edgematch::detail
