#include "formats/text_file.hpp"

#include <boost/algorithm/string/replace.hpp>
#include <boost/endian/conversion.hpp>
#include <boost/locale/encoding_utf.hpp>
#include <cstring>
#include <system_error>

#include "edgematch/errors.hpp"
#include "edgematch/formats.hpp"
#include "model/text.hpp"
#include "platform/files.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr const char* not_text = "it is not a text file";

std::string too_big(std::size_t most_bytes) {
  return concat("it is bigger than the limit of ", most_bytes >> 20U, " MiB");
}

std::string from_utf16(std::string_view bytes, boost::endian::order order) {
  std::u16string units(bytes.size() / 2, u'\0');
  std::memcpy(units.data(), bytes.data(), 2 * units.size());
  for (char16_t& unit : units)
    unit = boost::endian::conditional_reverse<std::uint16_t>(unit, order, boost::endian::order::native);
  try {
    return boost::locale::conv::utf_to_utf<char>(units, boost::locale::conv::stop);
  } catch (const boost::locale::conv::conversion_error&) {
    throw InputError(not_text);
  }
}

}  // namespace

std::string detail::source_name(const std::filesystem::path& file) {
  return file == "-" ? "standard input" : path_text(file);
}

std::string detail::read_bytes(const std::filesystem::path& file, std::size_t most_bytes) {
  const auto refuse = [&](const std::string& reason) { throw InputError(source_name(file) + ": " + reason); };
  const InputFile opened = file == "-" ? InputFile(nullptr, nullptr) : open_for_reading(file);
  std::FILE* in = file == "-" ? stdin : opened.get();
  if (in == nullptr) refuse("cannot open it: " + last_error());
  std::string bytes;
  std::array<char, 1U << 16U> block{};
  while (const auto count = std::fread(block.data(), 1, block.size(), in)) {
    if (bytes.size() + count > most_bytes) refuse(too_big(most_bytes));
    bytes.append(block.data(), count);
  }
  if (std::ferror(in) != 0) refuse("cannot read it: " + last_error());
  return bytes;
}

std::string detail::decoded_text(std::string_view bytes, std::size_t most_bytes) {
  if (bytes.size() > most_bytes) throw InputError(too_big(most_bytes));
  // Every format that we read begins in ASCII, so a zero byte there gives UTF-16 away even with no mark.
  const auto begins_utf16 = [&](std::string_view mark, std::size_t high_byte) {
    return bytes.starts_with(mark) ||
           (bytes.size() >= 2 && bytes[high_byte] == 0 && bytes[1 - high_byte] != 0);
  };
  std::string text = begins_utf16("\xFE\xFF", 0)   ? from_utf16(bytes, boost::endian::order::big)
                     : begins_utf16("\xFF\xFE", 1) ? from_utf16(bytes, boost::endian::order::little)
                                                   : std::string(bytes);
  if (text.ends_with('\x1A')) text.pop_back();  // DOS's end of file
  if (text.find('\0') != std::string::npos) throw InputError(not_text);

  // Line ends, the byte-order mark, a space of no width, and two spaces that do not break.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> replacements{
      {{"\r\n", "\n"},
       {"\r", "\n"},
       {"\xEF\xBB\xBF", ""},
       {"\xE2\x80\x8B", ""},
       {"\xC2\xA0", " "},
       {"\xE2\x80\xAF", " "}}};
  for (const auto& [from, to] : replacements) boost::replace_all(text, from, to);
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
    throw StorageError(path_text(file) + ": cannot write it: " + error.code().message());
  }
}

}  // namespace edgematch
