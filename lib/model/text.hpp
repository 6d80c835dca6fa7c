#pragma once

#include <cstdint>
#include <filesystem>
#include <locale>
#include <optional>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace edgematch::detail {

template <class... Parts>
std::string concat(const Parts&... parts) {
  std::ostringstream out;
  out.exceptions(std::ios::badbit);  // otherwise a lack of memory would silently cut the text short
  out.imbue(std::locale::classic());
  (out << ... << parts);
  return out.str();
}

inline constexpr std::string_view list_separators = " \t\r\n,;";

constexpr bool is_digit(char character) { return character >= '0' && character <= '9'; }
/// In ASCII, whatever the locale.
constexpr bool is_letter(char character) {
  return (character >= 'a' && character <= 'z') || (character >= 'A' && character <= 'Z');
}

std::string_view trimmed(std::string_view text);
std::string lower_case(std::string_view text);
/// Removes the first line and its end from `text`, and returns the line.
std::string_view take_line(std::string_view& text);
/// The non-empty stretches between separators.
std::vector<std::string_view> split(std::string_view text, std::string_view separators = list_separators);
/// Empty unless `text` is decimal digits alone, and fits.
std::optional<std::uint64_t> whole_number(std::string_view text);
/// Users' text for a message: in quotes, cut short, with control characters replaced.
std::string in_quotes(std::string_view text);
/// "a", "a and b", "a, b and c".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and");
/// In UTF-8 on Windows, where `path::string` may fail or use a code page.
std::string path_text(const std::filesystem::path& path);
/// What `errno` says, in words.
std::string last_error();

}  // namespace edgematch::detail
