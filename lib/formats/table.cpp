#include "formats/table.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "formats/board_words.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

constexpr std::size_t longest_header = 8;

/// Signs separate fields only where the data uses them so, as in `1=0-0-1-1`. Elsewhere `-3` is a mistake.
std::vector<Row> rows_of(std::string_view text, TableOf kind) {
  std::string separators = kind == TableOf::board ? "[](){}@$" : "[](){}@";
  const auto rows = text_rows(text, separators);
  const std::string_view sample = rows.empty() ? "" : rows[rows.size() / 2].text;
  for (const char sign : {'=', ':', '-', '/'}) {
    const auto follows_a_word = [&](char one, char next) {
      return next == sign && (is_digit(one) || is_letter(one));
    };
    if (std::ranges::adjacent_find(sample, follows_a_word) != sample.end()) separators += sign;
  }
  return text_rows(text, separators);
}

/// Whether most words below the titles could be tiles of four colours.
bool looks_packed(std::span<const Row> rows) {
  std::ptrdiff_t majority = 0;
  for (const Row& row : rows.subspan(rows.size() / 2)) {
    for (const std::string_view word : row.words) majority += word.size() == 4 ? 1 : -1;
  }
  return majority > 0;
}

/// Besides numbers and sizes, data is what the middle row is made of, and words that recur as colours do.
WordTest data_test(const std::vector<Row>& rows) {
  std::map<std::string_view, int> rows_with;
  for (const Row& row : rows) {
    for (const std::string_view word : std::set(row.words.begin(), row.words.end()))
      rows_with[word] += row.size() >= 4 ? 1 : 0;
  }
  const auto& sample = rows[rows.size() / 2].words;
  const bool has_letter_tiles = looks_packed(rows) && is_letter(sample[0][0]);
  const bool has_squares = std::ranges::any_of(sample, is_square);
  return [=](std::string_view word) {
    const auto size = split(word, "xX");
    const auto found = rows_with.find(word);
    return is_number(word) || word == "-1" || (size.size() == 2 && std::ranges::all_of(size, is_number)) ||
           (found != rows_with.end() && found->second >= 3) || (has_squares && is_square(word)) ||
           (has_letter_tiles && (word.size() == 4 || word.size() == 1));
  };
}

/// Programming contests end their input so.
void drop_end_marker(std::vector<Row>& rows) {
  if (rows.size() > 1 && rows.back().size() <= 2 &&
      std::ranges::count(rows.back().words, "0") == std::ssize(rows.back().words))
    rows.pop_back();
}

void unpack(Row& row) {
  if (!std::ranges::all_of(row.words, [](std::string_view word) { return word.size() == 4; })) return;
  for (const std::string_view tile : std::exchange(row.words, {})) {
    for (std::size_t side = 0; side < 4; ++side) row.words.push_back(tile.substr(side, 1));
  }
}

/// Moves this many words of the first row to the header.
void take_header(TextTable& table, std::size_t count) {
  Row& first = table.rows.front();
  Row& header = table.header.emplace_back(Row{first.line, {}, first.text});
  for (const std::string_view word : std::span(first.words).first(count)) {
    for (const std::string_view number : split(word, "xX")) header.words.push_back(number);
  }
  first.words.erase(first.words.begin(), first.words.begin() + static_cast<std::ptrdiff_t>(count));
  if (first.words.empty()) table.rows.erase(table.rows.begin());
}

void add_tables(TextTable table, const WordTest& is_data, std::vector<TextTable>& tables) {
  if (table.is_packed) std::ranges::for_each(table.rows, unpack);
  table.width = usual_width(table.rows);
  while (table.rows.size() > 1 && table.rows[0].size() != table.width &&
         table.header.size() < longest_header) {
    take_header(table, table.rows[0].size());
    for (Row& title : take_titles(table.rows, is_data)) table.titles.push_back(std::move(title));
    table.width = usual_width(table.rows);
  }
  if (table.rows.empty()) return;
  tables.push_back(table);
  if (table.is_packed && table.rows.size() > 1) return;
  table.is_header_in_doubt = table.rows.size() > 1;
  if (!table.is_header_in_doubt && (table.width < 6 || table.width % 4 != 2)) return;
  take_header(table, table.is_header_in_doubt ? table.rows[0].size() : 2);
  table.width = usual_width(table.rows);
  tables.push_back(std::move(table));
}

}  // namespace

std::vector<TextTable> tables_in(std::string_view text, TableOf kind) {
  TextTable table{.rows = rows_of(text, kind)};
  auto& rows = table.rows;
  if (rows.empty()) return {};
  if (kind == TableOf::board) spell_out_squares(rows);
  if (kind == TableOf::pieces) drop_end_marker(rows);
  const WordTest is_data = kind == TableOf::board ? with_board_words(data_test(rows), rows) : data_test(rows);
  const auto is_setting = [&](const Row& row) {
    return row.size() <= 3 && !is_data(row.words[0]) && row.text.find('=') != std::string_view::npos;
  };
  for (; !rows.empty() && is_setting(rows.back()); rows.pop_back()) table.titles.push_back(rows.back());
  for (Row& title : take_titles(rows, is_data)) table.titles.push_back(std::move(title));
  std::vector<TextTable> tables;
  for (const bool is_packed : {true, false}) {
    table.is_packed = is_packed;
    if (!is_packed || looks_packed(rows)) add_tables(table, is_data, tables);
  }
  return tables;
}

std::vector<Row> TextTable::records(const Columns& columns, std::string_view what) const {
  const std::size_t fields = columns.fields.size();
  const std::size_t per_row = width % fields == 0 ? width / fields : 1;
  std::vector<Row> records;
  for (const Row& row : rows) {
    if (is_packed && std::ranges::any_of(row.words, [](std::string_view word) { return word.size() > 1; }))
      throw LineError(row.line,
                      "a tile is four digits or letters, and perhaps @, not " + in_quotes(row.text));
    const bool is_short_end = &row == &rows.back() && row.size() < width && row.size() % fields == 0;
    if (row.size() != per_row * fields && !is_short_end) {
      throw LineError(row.line, concat(per_row > 1 ? "a row of this table" : what, " has ", per_row * fields,
                                       " numbers, but this line has ", row.size()));
    }
    for (auto word = row.words.begin(); word != row.words.end(); word += std::ssize(columns.fields))
      records.push_back({row.line, {word, word + std::ssize(columns.fields)}, row.text});
  }
  return records;
}

Columns TextTable::named_columns() const {
  return !titles.empty() && titles.back().size() == width ? columns_named_by(titles.back()) : Columns{};
}

void FirstError::attempt(const std::function<void()>& read) {
  try {
    read();
  } catch (const InputError&) {
    if (!error_) error_ = std::current_exception();
  }
}

void FirstError::rethrow(const std::string& advice) const {
  try {
    if (error_) std::rethrow_exception(error_);
  } catch (const LineError& error) {
    throw LineError(error, advice);
  } catch (const InputError& error) {
    throw InputError(error.what() + advice);
  }
}

void refuse_as_ambiguous(const std::vector<Row>& records, const std::vector<Alternative>& readings,
                         std::string_view advice) {
  constexpr std::size_t most_shown = 16;
  const auto& first = readings[0].meanings;
  std::size_t index = std::ranges::mismatch(first, readings[1].meanings).in1 - first.begin();
  index = std::min(index, records.size() - 1);
  std::string message =
      concat(in_quotes(records[index].text), " can be read in ", readings.size(), " ways; ", advice, ":");
  for (const auto& [options, meanings] : std::span(readings).first(std::min(readings.size(), most_shown)))
    message += concat("\n  ", options, "  reads ", meanings[std::min(index, meanings.size() - 1)]);
  throw LineError(records[index].line, message);
}

}  // namespace edgematch::detail
