#include "formats/columns.hpp"

#include <algorithm>

#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

/// In the order of `Column`: our name, then other people's.
constexpr std::array<std::string_view, 16> names{"-",
                                                 "id no nr num number index",
                                                 "up top north u t n",
                                                 "right east r e",
                                                 "down bottom south d b s",
                                                 "left west l w",
                                                 "piece tile",
                                                 "piece0",
                                                 "square pos",
                                                 "square0",
                                                 "row y",
                                                 "row0",
                                                 "column col x",
                                                 "column0",
                                                 "turns rot rotation",
                                                 "turns-ccw"};
constexpr std::string_view rows_up = "rows-up";

std::optional<Column> column_named(std::string_view word) {
  const auto* found = std::ranges::find_if(
      names, [&](std::string_view known) { return std::ranges::count(split(known), lower_case(word)) > 0; });
  return found == names.end() ? std::nullopt : std::optional(static_cast<Column>(found - names.begin()));
}

}  // namespace

Columns parse_columns(std::string_view text) {
  Columns columns;
  for (const std::string_view word : split(text)) {
    if (const auto column = column_named(word)) {
      columns.fields.push_back(*column);
    } else if (lower_case(word) == rows_up) {
      columns.rows_up = true;
    } else {
      Columns all{.rows_up = true};
      for (std::size_t i = 0; i < names.size(); ++i) all.fields.push_back(static_cast<Column>(i));
      throw InputError(concat(in_quotes(word), " is not a column: the names are ", to_string(all)));
    }
  }
  return columns;
}

std::string to_string(const Columns& columns) {
  std::string text;
  for (const Column column : columns.fields)
    text += concat(text.empty() ? "" : ",", split(names.at(static_cast<std::size_t>(column)))[0]);
  return columns.rows_up ? concat(text, ",", rows_up) : text;
}

std::string_view detail::sides_of(PuzzleFormat format) {
  if (format == PuzzleFormat::nswe || format == PuzzleFormat::inf6102) return "north, south, west, east";
  if (format == PuzzleFormat::julia) return "down, left, up, right";
  return format == PuzzleFormat::tetravex ? "north, west, east, south" : "up, right, down, left";
}

std::optional<std::size_t> detail::place_of(const Columns& columns, Column column) {
  const auto found = std::ranges::find(columns.fields, column);
  return found == columns.fields.end() ? std::nullopt
                                       : std::optional<std::size_t>(found - columns.fields.begin());
}

bool detail::has_all_sides(const Columns& columns) {
  return std::ranges::all_of(side_columns,
                             [&](Column side) { return std::ranges::count(columns.fields, side) == 1; });
}

Columns detail::columns_named_by(const Row& title) {
  Columns columns;
  for (const std::string_view word : title.words) {
    const Column column = column_named(word).value_or(Column::skipped);
    columns.fields.push_back(place_of(columns, column) ? Column::skipped : column);
  }
  return columns;
}

}  // namespace edgematch
