#include "formats/text_file.hpp"

#include <cstdio>
#include <memory>
#include <system_error>

#include "edgematch/errors.hpp"
#include "edgematch/formats.hpp"
#include "model/text.hpp"
#include "platform/files.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr const char* too_big = "it is bigger than the limit of 16 MiB";

struct Closer {
  void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using File = std::unique_ptr<std::FILE, Closer>;

void append_utf8(std::string& text, unsigned code) {
  constexpr std::array<unsigned, 4> lead{0x00, 0xC0, 0xE0, 0xF0};
  const unsigned extra = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  text += static_cast<char>(lead[extra] | code >> 6 * extra);
  for (unsigned i = extra; i-- > 0;) text += static_cast<char>(0x80U | (code >> 6 * i & 0x3FU));
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> unsigned {
    return static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8U |
           static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    unsigned code = unit(at);
    if (code >> 10U == 0x36 && at + 3 < bytes.size() && unit(at + 2) >> 10U == 0x37) {
      at += 2;
      code = 0x10000 + ((code & 0x3FFU) << 10U | (unit(at) & 0x3FFU));
    }
    append_utf8(text, code);
  }
  return text;
}

}  // namespace

std::string detail::source_name(const std::filesystem::path& file) {
  return file == "-" ? "standard input" : file.string();
}

std::string detail::read_bytes(const std::filesystem::path& file) {
  const auto refuse = [&](const std::string& reason) { throw InputError(source_name(file) + ": " + reason); };
  const File opened(file == "-" ? nullptr : std::fopen(file.c_str(), "rbe"));
  std::FILE* in = file == "-" ? stdin : opened.get();
  if (in == nullptr) refuse("cannot open it: " + last_error());
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (const auto count = std::fread(block.data(), 1, block.size(), in)) {
    if (bytes.size() + count > max_file_bytes) refuse(too_big);
    bytes.append(block.data(), count);
  }
  if (std::ferror(in) != 0) refuse("cannot read it: " + last_error());
  return bytes;
}

std::string detail::decoded_text(std::string_view bytes) {
  if (bytes.size() > max_file_bytes) throw InputError(too_big);
  std::string wide;
  if (bytes.size() >= 2) {
    const bool big_endian = bytes.starts_with("\xFE\xFF") || (bytes[0] == '\0' && bytes[1] != '\0');
    const bool little_endian = bytes.starts_with("\xFF\xFE") || (bytes[0] != '\0' && bytes[1] == '\0');
    if (big_endian || little_endian) bytes = wide = from_utf16(bytes, big_endian);
  }
  if (bytes.ends_with('\x1A')) bytes.remove_suffix(1);  // DOS's end of file
  if (bytes.find('\0') != std::string_view::npos) throw InputError("it is not a text file");

  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> replacements{
      {{"\r\n", "\n"},
       {"\r", "\n"},
       {"\xEF\xBB\xBF", ""},
       {"\xE2\x80\x8B", ""},
       {"\xC2\xA0", " "},
       {"\xE2\x80\xAF", " "}}};
  std::string text;
  text.reserve(bytes.size());
  while (!bytes.empty()) {
    std::pair change{bytes.substr(0, 1), bytes.substr(0, 1)};
    for (const auto& replacement : replacements) {
      if (bytes[0] != replacement.first[0] || !bytes.starts_with(replacement.first)) continue;
      change = replacement;
      break;
    }
    text += change.second;
    bytes.remove_prefix(change.first.size());
  }
  return text;
}

std::string read_text_file(const std::filesystem::path& file) {
  const std::string bytes = read_bytes(file);
  try {
    return decoded_text(bytes);
  } catch (const InputError& error) {
    throw InputError(source_name(file) + ": " + error.what());
  }
}

void write_text_file(const std::filesystem::path& file, std::string_view text) {
  try {
    replace_file(file, text);
  } catch (const std::system_error& error) {
    throw StorageError(file.string() + ": cannot write it: " + error.code().message());
  }
}

}  // namespace edgematch
