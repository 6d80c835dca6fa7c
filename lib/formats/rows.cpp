#include "formats/rows.hpp"

#include <algorithm>
#include <map>
#include <span>

#include "formats/hint_list.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

constexpr std::size_t longest_line = 1U << 16U;
constexpr std::size_t most_words = 1U << 14U;

std::string_view without_comment(std::string_view line) {
  line = trimmed(line.substr(0, std::min(line.find('#'), line.find("//"))));
  return line.starts_with('%') ? std::string_view{} : line;
}

/// Such as `puzzle`, `E2`, `=` or `***`, but not a lone letter, or a number typed with l for 1 or O for 0.
bool is_prose(std::string_view word) {
  if (word.find_first_not_of("=*") == std::string_view::npos) return true;
  const bool beyond_ascii = static_cast<unsigned char>(word[0]) > 127;
  return word.size() > 1 && (is_letter(word[0]) || beyond_ascii) &&
         word.find_first_not_of("0123456789lIoO") != std::string_view::npos;
}

/// `width` is the number of words in a row of data.
bool is_title(const Row& row, std::size_t width, const WordTest& is_data) {
  const auto& words = row.words;
  const auto data = static_cast<std::size_t>(std::count_if(words.begin(), words.end(), is_data));
  if (2 * data > row.size() && (is_data(words[0]) || row.size() == 4)) return false;
  if (row.size() == width && 2 * data == width && is_data(words[0])) return false;
  if (width > 2 && row.size() > width && std::ranges::all_of(std::span(words).last(width), is_data))
    return false;
  if (std::any_of(words.begin(), words.end(), is_prose)) return true;
  const auto has_digit = [](std::string_view word) {
    return std::any_of(word.begin(), word.end(), is_digit);
  };
  return data == 0 && (row.size() != width || std::none_of(words.begin(), words.end(), has_digit));
}

}  // namespace

std::optional<std::uint64_t> number_in(std::string_view word) {
  const auto point = word.find('.');
  if (point != std::string_view::npos && word.find_first_not_of('0', point + 1) == std::string_view::npos)
    word = word.substr(0, point);
  return whole_number(word);
}

bool is_number(std::string_view word) { return number_in(word).has_value(); }

std::uint64_t Row::number(std::size_t index) const {
  if (const auto value = number_in(words[index])) return *value;
  throw LineError(line, in_quotes(words[index]) + " is not a whole number of 0 or more");
}

void Row::expect_size(std::size_t count, std::string_view what) const {
  if (size() == count) return;
  for (std::size_t i = 0; i < size(); ++i) static_cast<void>(number(i));
  throw LineError(line, concat(what, " has ", count, " numbers, but this line has ", size()));
}

std::vector<Row> text_rows(std::string_view text) {
  std::vector<Row> rows;
  std::size_t words = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const auto end = std::min(text.find('\n'), text.size());
    const auto line = end == 0 ? std::string_view{} : without_comment(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (line.empty()) continue;
    if (line.size() > longest_line)
      throw LineError(number,
                      "the line is longer than any puzzle within the limits (26x26, 1,024 pieces) needs");
    Row row{number, split(line, " \t\f\v,;|\"")};
    if ((words += row.size()) > most_words)
      throw LineError(number, "the file holds more than the limit of 1,024 pieces");
    if (row.size() > 0) rows.push_back(std::move(row));
  }
  return rows;
}

std::size_t usual_width(const std::vector<Row>& rows) {
  std::map<std::size_t, int> lines{{0, 0}};
  for (const Row& row : rows) ++lines[row.size()];
  return std::max_element(lines.rbegin(), lines.rend(),
                          [](const auto& a, const auto& b) { return a.second < b.second; })
      ->first;
}

std::vector<Row> take_titles(std::vector<Row>& rows, const WordTest& is_data) {
  std::vector<Row> plain;
  std::copy_if(rows.begin(), rows.end(), std::back_inserter(plain),
               [&](const Row& row) { return std::all_of(row.words.begin(), row.words.end(), is_data); });
  const std::size_t width = usual_width(plain);
  const auto first = std::find_if_not(rows.begin(), rows.end(),
                                      [&](const Row& row) { return is_title(row, width, is_data); });
  std::vector<Row> titles(rows.begin(), first);
  rows.erase(rows.begin(), first);
  if (!rows.empty() && width > 0 && rows[0].size() > width) {
    auto& words = rows[0].words;
    const auto data = words.end() - static_cast<std::ptrdiff_t>(width);
    if (is_prose(words[0]) && data[-1].ends_with(':')) words.erase(words.begin(), data);
  }
  return titles;
}

std::string json_part(std::string_view text) {
  const auto brace = text.find('{');
  if (brace == std::string_view::npos) return {};
  const auto before = text.substr(0, brace);
  if (!trimmed(before.substr(before.rfind('\n') + 1)).empty()) return {};
  for (const Row& row : text_rows(before)) {
    const bool is_numbers = row.size() > 2 && std::all_of(row.words.begin(), row.words.end(), is_number);
    if (is_numbers || names_a_hint(row))
      throw LineError(row.line, "this looks like data, but it is outside the JSON below");
  }
  return std::string(std::count(before.begin(), before.end(), '\n'), '\n').append(text.substr(brace));
}

}  // namespace edgematch::detail
