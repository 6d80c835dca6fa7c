#include "formats/rows.hpp"

#include <algorithm>

#include "model/text.hpp"

namespace edgematch::detail {
namespace {

constexpr std::size_t longest_line = 1U << 16U;
constexpr std::size_t most_words = 1U << 14U;

std::string_view without_comment(std::string_view line) {
  line = trimmed(line.substr(0, std::min(line.find('#'), line.find("//"))));
  return line.starts_with('%') ? std::string_view{} : line;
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

std::vector<Row> data_rows(std::string_view text, const std::function<bool(std::string_view)>& is_data) {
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
    const auto data = static_cast<std::size_t>(std::count_if(row.words.begin(), row.words.end(), is_data));
    const bool is_title =
        rows.empty() && (2 * data <= row.size() || (!is_data(row.words[0]) && row.size() != 4));
    if (row.size() > 0 && !is_title) rows.push_back(std::move(row));
  }
  return rows;
}

std::string json_part(std::string_view text) {
  const auto brace = text.find('{');
  if (brace == std::string_view::npos) return {};
  const auto before = text.substr(0, brace);
  if (!trimmed(before.substr(before.rfind('\n') + 1)).empty()) return {};
  return std::string(std::count(before.begin(), before.end(), '\n'), '\n').append(text.substr(brace));
}

}  // namespace edgematch::detail
