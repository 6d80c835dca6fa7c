#include "formats/rows.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <span>

#include "formats/hint_list.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

constexpr std::size_t longest_line = 1U << 16U;
constexpr std::size_t most_words = 1U << 14U;

std::string_view without_comment(std::string_view line) {
  const auto start = std::min({line.find('#'), line.find("//"), line.find(" %"), line.size()});
  // A spreadsheet's failed cell is no comment.
  for (const char* error : {"#DIV/0!", "#N/A", "#NAME?", "#NUM!", "#REF!", "#VALUE!"}) {
    if (line.substr(start).starts_with(error)) return trimmed(line);
  }
  line = trimmed(line.substr(0, start));
  return line.starts_with('%') || line.starts_with("```") ? std::string_view{} : line;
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
  if (width > 2 && row.size() >= width &&
      std::ranges::all_of(std::span(words).last(std::min<std::size_t>(width, 4)), is_data))
    return false;
  if (std::ranges::any_of(words, is_prose) || row.text.find('=') != std::string_view::npos) return true;
  const auto has_digit = [](std::string_view word) {
    return std::any_of(word.begin(), word.end(), is_digit);
  };
  return data == 0 && (row.size() != width || std::none_of(words.begin(), words.end(), has_digit));
}

}  // namespace

std::optional<std::uint64_t> number_in(std::string_view word) {
  if (word.find_first_of(".+") == std::string_view::npos) return whole_number(word);
  double value = -1;
  const char* end = word.data() + word.size();
  const bool is_read = std::from_chars(word.data(), end, value).ptr == end;
  if (!is_read || !(value >= 0 && value < 1e15) || value != std::floor(value)) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

bool is_number(std::string_view word) { return number_in(word).has_value(); }

bool is_square(std::string_view word) {
  return word.size() <= 3 && !word.empty() && is_letter(word[0]) && whole_number(word.substr(1));
}

std::uint64_t Row::number(std::size_t index) const {
  if (const auto value = number_in(words[index])) return *value;
  throw LineError(line, in_quotes(words[index]) + " is not a whole number of 0 or more");
}

std::vector<Row> text_rows(std::string_view text, std::string_view more_separators) {
  const std::string separators = concat(" \t\f\v,;|\"", more_separators);
  std::vector<Row> rows;
  std::size_t words = 0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    std::string_view line = take_line(text);
    if (!line.empty()) line = without_comment(line);
    if (line.empty()) continue;
    if (line.size() > longest_line)
      throw LineError(number,
                      "the line is longer than any puzzle within the limits (26x26, 1,024 pieces) needs");
    Row row{number, split(line, separators), line};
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
  std::copy_if(rows.begin(), rows.end(), std::back_inserter(plain), [&](const Row& row) {
    return is_data(row.words.back()) && 2 * std::ranges::count_if(row.words, is_data) > std::ssize(row.words);
  });
  const std::size_t width = usual_width(plain);
  const auto first = std::find_if_not(rows.begin(), rows.end(),
                                      [&](const Row& row) { return is_title(row, width, is_data); });
  std::vector<Row> titles(rows.begin(), first);
  rows.erase(rows.begin(), first);
  if (!rows.empty() && (rows[0].size() > width || rows.size() == 1) && is_prose(rows[0].words[0])) {
    Row& row = rows[0];
    const char* data = row.text.data() + (row.text.find_last_of(":=") + 1);
    if (row.words.back().data() >= data)
      std::erase_if(row.words, [&](std::string_view word) { return word.data() < data; });
  }
  return titles;
}

std::string json_part(std::string_view text) {
  const auto brace = text.find('{');
  const auto content = text.find_first_not_of("{ \t\n", brace);
  // Numbers in braces are an array from a program's source.
  if (brace == std::string_view::npos || (content != std::string_view::npos && is_digit(text[content])))
    return {};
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
