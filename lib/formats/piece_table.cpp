#include "formats/piece_table.hpp"

#include <map>
#include <set>
#include <span>

#include "model/grid.hpp"
#include "model/piece_ids.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

constexpr std::size_t widest_record = 16;

/// The records in the order of their ids. Empty unless those count up from 0 or 1.
std::vector<Row> in_order_of(std::size_t id, const std::vector<Row>& records) {
  std::map<std::uint64_t, Row> by_id;
  for (const Row& record : records) {
    if (const auto number = id < record.size() ? number_in(record.words[id]) : std::nullopt)
      by_id.emplace(*number, record);
  }
  std::vector<Row> sorted;
  if (by_id.size() != records.size() || by_id.rbegin()->first > by_id.size()) return sorted;
  for (const auto& [number, record] : by_id) sorted.push_back(record);
  return sorted;
}

/// Empty unless each record has a number there.
std::vector<std::uint64_t> numbers_at(std::size_t place, const std::vector<Row>& records) {
  std::vector<std::uint64_t> numbers;
  for (const Row& record : records) {
    const auto number = place < record.size() ? number_in(record.words[place]) : std::nullopt;
    if (!number) return {};
    numbers.push_back(*number);
  }
  return numbers;
}

/// Unless a field is named as the id, the first to be skipped whose numbers all differ may well be.
PieceLayout with_likely_id(PieceLayout layout, const std::vector<Row>& rows) {
  using enum Column;
  const Columns& columns = layout.columns;
  if (place_of(columns, id) || place_of(columns, piece) || place_of(columns, piece0)) return layout;
  for (std::size_t place = 0; place < columns.fields.size() && !layout.likely_id; ++place) {
    if (columns.fields[place] != skipped) continue;
    const auto numbers = numbers_at(place, rows);
    if (std::set(numbers.begin(), numbers.end()).size() == rows.size()) layout.likely_id = place;
  }
  return layout;
}

bool is_binary(std::string_view word) {
  return word.size() <= 16 && word.find_first_not_of("01") == std::string_view::npos;
}

bool looks_like_csv(const TextTable& table) {
  const Row& sample = table.rows[table.rows.size() / 2];
  return table.width == 7 && sample.size() == 7 &&
         std::ranges::all_of(std::span(sample.words).first(4), is_binary);
}

void add_csv_piece(const Row& row, RawPuzzle& raw) {
  const std::array<std::uint64_t, 3> hint{row.number(4), row.number(5), row.number(6)};
  if (hint[0] >= max_board_side || hint[1] >= max_board_side || hint[2] > 3)
    throw LineError(row.line, "the hint is off the board, or has more than 3 turns");
  if (hint != std::array<std::uint64_t, 3>{}) {
    raw.hints.push_back(
        {{static_cast<int>(hint[1]), static_cast<int>(hint[0])},
         placement_of(make_move(static_cast<int>(raw.pieces.size()), static_cast<int>(hint[2])))});
  }
  std::ranges::transform(
      std::span(row.words).first(4), raw.pieces.emplace_back().begin(), [&](std::string_view word) {
        if (!is_binary(word))
          throw LineError(row.line, in_quotes(word) + " is not a colour of 16 binary digits");
        // A spreadsheet keeps only 15 digits, and so saves the rim with a last digit of 0.
        if (word.size() == 16 && word.find('0') >= 15) return std::string("0");
        const std::uint64_t colour = std::stoul(std::string(word), nullptr, 2);
        return std::to_string(colour == 0 ? 0xFFFF : colour);
      });
}

}  // namespace

std::vector<PieceLayout> piece_layouts(const TextTable& table, const ReadOptions& options) {
  const PuzzleFormat plain = table.is_packed ? PuzzleFormat::tetravex : PuzzleFormat::cyclic;
  if (options.columns)
    return {{.format = options.format.value_or(plain), .columns = *options.columns, .is_named = true}};
  if (options.format ? options.format == PuzzleFormat::csv : looks_like_csv(table))
    return {{PuzzleFormat::csv, parse_columns("up,right,down,left,column0,row0,turns"), false, true}};
  if (!options.format && has_all_sides(table.named_columns()))
    return {
        with_likely_id({.format = plain, .columns = table.named_columns(), .is_named = true}, table.rows)};

  std::vector formats{PuzzleFormat::cyclic, PuzzleFormat::nswe, PuzzleFormat::tetravex};
  if (options.format) formats = {*options.format};
  const bool has_ids = !in_order_of(0, table.rows).empty();
  std::vector<PieceLayout> layouts;
  for (const PuzzleFormat format : formats) {
    const Columns sides = parse_columns(sides_of(format));
    if (table.width % 4 == 0 || table.width < 4 || table.width > widest_record)
      layouts.push_back({.format = format, .columns = sides, .is_named = options.format.has_value()});
    if (table.is_packed || table.width <= 4 || table.width > widest_record) continue;
    for (std::size_t first = has_ids ? 1 : 0; first + 4 <= table.width; ++first) {
      Columns columns{std::vector(table.width, Column::skipped)};
      if (has_ids) columns.fields[0] = Column::id;
      std::ranges::copy(sides.fields, &columns.fields[first]);
      layouts.push_back(with_likely_id({format, columns, !has_ids || table.width > 5}, table.rows));
    }
  }
  return layouts;
}

RawPuzzle read_pieces(const std::vector<Row>& records, const PieceLayout& layout) {
  RawPuzzle raw{.format = layout.format};
  if (layout.likely_id) raw.ids = unless_plain(numbers_at(*layout.likely_id, records));
  std::vector<Row> sorted;
  for (const Column id : {Column::id, Column::piece, Column::piece0}) {
    const auto place = place_of(layout.columns, id);
    if (!place || !is_number(records[0].words[*place])) continue;
    // A line such as a spreadsheet's total would otherwise be a spare piece.
    for (const Row& record : records) static_cast<void>(record.number(*place));
    sorted = in_order_of(*place, records);
    raw.ids = unless_plain(numbers_at(*place, sorted.empty() ? records : sorted));
  }
  for (const Row& record : sorted.empty() ? records : sorted) {
    if (layout.format == PuzzleFormat::csv) {
      add_csv_piece(record, raw);
    } else {
      raw.pieces.push_back(sides_in(record, layout.columns));
    }
  }
  return raw;
}

std::size_t skipped_numbers(const std::vector<Row>& records, const PieceLayout& layout) {
  const Columns& columns = layout.columns;
  std::size_t fields = 0;
  for (std::size_t place = 0; place < columns.fields.size(); ++place) {
    const auto is_value = [&](const Row& record) {
      return is_number(record.words[place]) || is_square(record.words[place]);
    };
    if (columns.fields[place] == Column::skipped && place != layout.likely_id &&
        std::ranges::any_of(records, is_value))
      ++fields;
  }
  return fields;
}

void add_pins(const TextTable& table, const std::vector<Row>& records, RawPuzzle& raw) {
  std::map<std::size_t, std::ptrdiff_t> unread;
  for (const Row& row : table.rows) unread[row.line] = std::ranges::count(row.text, '@');
  if (std::ranges::none_of(unread, [](const auto& line) { return line.second > 0; })) return;
  for (int index = 0; const Row& record : records) {
    const std::string_view last = record.words.back();
    const auto after = split(record.text.substr(last.data() + last.size() - record.text.data()), " \t,;\"");
    if (!after.empty() && after[0][0] == '@') {
      raw.hints.push_back({square_at(size_of(raw), index), placement_of(make_move(index, 0))});
      --unread[record.line];
    }
    ++index;
  }
  for (const auto& [line, pins] : unread) {
    if (pins > 0) throw LineError(line, "@ pins the tile before it, and there is none");
  }
}

std::vector<std::uint64_t> header_numbers(const TextTable& table) {
  std::vector<std::uint64_t> numbers;
  for (const Row& row : table.header) {
    for (std::size_t i = 0; i < row.size(); ++i) numbers.push_back(row.number(i));
  }
  std::map<std::string, std::optional<std::uint64_t>> settings;
  for (const Row& title : table.titles) {
    const auto words = split(title.text, " \t,;:=\"");
    for (std::size_t i = 1; i < words.size(); ++i) settings[lower_case(words[i - 1])] = number_in(words[i]);
  }
  for (const auto& [across, down] :
       {std::pair{"w", "h"}, {"width", "height"}, {"columns", "rows"}, {"cols", "rows"}}) {
    if (const auto width = settings[across], height = settings[down]; numbers.empty() && width && height)
      numbers = {*width, *height};
  }
  return numbers;
}

std::optional<Size> size_among(std::vector<std::uint64_t> numbers, std::size_t squares) {
  if (numbers.size() == 1) numbers.push_back(numbers[0]);
  const auto pair = std::ranges::adjacent_find(numbers, [&](std::uint64_t width, std::uint64_t height) {
    return std::max(width, height) <= squares && width * height == squares;
  });
  if (pair == numbers.end()) return std::nullopt;
  return Size{static_cast<int>(pair[0]), static_cast<int>(pair[1])};
}

}  // namespace edgematch::detail
