#include "formats/board_layout.hpp"

#include <set>

#include "formats/board_words.hpp"
#include "formats/raw_puzzle.hpp"
#include "model/board_turns.hpp"
#include "model/compass.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

/// Each also stands for its variants: from 0, counterclockwise, and from the bottom.
constexpr std::array usual_layouts{"up,right,down,left",
                                   "up,down,left,right",
                                   "up,left,right,down",
                                   "column,row,turns",
                                   "row,column,turns",
                                   "piece,turns",
                                   "piece",
                                   "square,piece,turns",
                                   "piece,square,turns",
                                   "piece,row,column,turns",
                                   "piece,column,row,turns",
                                   "row,column,piece,turns",
                                   "column,row,piece,turns",
                                   "piece,turns,row,column",
                                   "piece,turns,column,row"};

/// The column that follows each of these in `Column` is its variant.
void add_variants(std::vector<Columns>& layouts, const std::set<Column>& varied) {
  for (Columns layout : std::vector(layouts)) {
    for (Column& field : layout.fields)
      field = static_cast<Column>(static_cast<int>(field) + int{varied.contains(field)});
    if (std::ranges::count(layouts, layout) == 0) layouts.push_back(layout);
  }
}

/// A record's value, from 0, in a column that may count from 1 or from 0. Empty if there is neither.
std::optional<int> value_in(const Row& record, const Columns& columns, Column from_1, Column from_0,
                            std::size_t count) {
  const auto place = place_of(columns, from_0) ? place_of(columns, from_0) : place_of(columns, from_1);
  if (!place) return std::nullopt;
  const std::size_t first = columns.fields[*place] == from_0 ? 0 : 1;
  const std::uint64_t value = record.number(*place);
  if (value >= first && value - first < count) return static_cast<int>(value - first);
  throw LineError(record.line, concat(to_string(Columns{{columns.fields[*place]}}), " runs from ", first,
                                      " to ", first + count - 1, ", and cannot be ", value));
}

bool names_pieces(const Columns& columns) {
  using enum Column;
  return has_all_sides(columns) || place_of(columns, piece) || place_of(columns, piece0);
}

bool names_places(const Columns& columns) {
  using enum Column;
  return std::ranges::any_of(columns.fields,
                             [](Column field) { return field >= square && field <= column0; });
}

Square square_in(const Row& record, int index, const Columns& columns, Size size) {
  using enum Column;
  if (const auto place = place_of(columns, square); place && is_square(record.words[*place])) {
    const Square named = parse_square(record.words[*place]);
    if (contains(size, named)) return named;
    throw LineError(record.line, to_string(named) + " is off the board");
  }
  Square result = square_at(size, value_in(record, columns, square, square0, size.squares()).value_or(index));
  result.row = value_in(record, columns, row, row0, size.height).value_or(result.row);
  result.column = value_in(record, columns, column, column0, size.width).value_or(result.column);
  if (columns.rows_up) result.row = size.height - 1 - result.row;
  return result;
}

Board::Cell placement_in(const Row& record, int index, const Columns& columns, const Puzzle& puzzle) {
  using enum Column;
  const auto word_in = [&](Column field) {
    const auto place = place_of(columns, field);
    return place ? record.words[*place] : "none";
  };
  if (is_hole(word_in(piece)) || is_hole(word_in(piece0)) ||
      (!names_places(columns) && word_in(piece) == "0"))
    return std::nullopt;
  const auto letter = compass_turns(word_in(turns));
  const int quarters = letter ? static_cast<int>(*letter)
                              : value_in(record, columns, turns, turns, 4).value_or(0) + 4 -
                                    value_in(record, columns, turns_ccw, turns_ccw, 4).value_or(0);
  return placement_of(make_move(
      value_in(record, columns, piece, piece0, puzzle.pieces.size()).value_or(index), quarters % 4));
}

MatchedBoard board_of_colours(const std::vector<RawPiece>& squares, const Puzzle& puzzle) {
  const std::string& outward = squares.front()[Side::up];
  const bool is_rim = puzzle.has_rim && squares.front()[Side::left] == outward &&
                      squares.back()[Side::down] == outward && squares.back()[Side::right] == outward;
  const auto [pieces, names, is_renumbered] = numbered(squares, is_rim ? outward : "0");
  return match_in_any_numbering(puzzle, {pieces}, std::vector{no_renaming()});
}

}  // namespace

std::vector<Columns> board_layouts(const TextTable& table, Size size) {
  using enum Column;
  std::vector<Columns> bases;
  bases.reserve(usual_layouts.size());
  for (const char* layout : usual_layouts) bases.push_back(parse_columns(layout));
  if (const Columns named = table.named_columns(); names_pieces(named)) bases = {named};
  std::size_t words = 0;
  for (const Row& line : table.rows) words += line.size();
  std::vector<Columns> layouts;
  for (const Columns& base : bases) {
    const bool fills_the_board = words == base.fields.size() * size.squares();
    if (table.is_packed ? has_all_sides(base)
                        : base.fields.size() == table.width || (fills_the_board && !names_places(base)))
      layouts.push_back(base);
  }
  add_variants(layouts, {piece});
  add_variants(layouts, {square, row, column});
  add_variants(layouts, {turns});
  for (Columns layout : std::vector(layouts)) {
    layout.rows_up = true;
    layouts.push_back(layout);
  }
  return layouts;
}

void check_board_layout(const Columns& columns) {
  using enum Column;
  const auto count = [&](const std::set<Column>& wanted) {
    return std::ranges::count_if(columns.fields, [&](Column field) { return wanted.contains(field); });
  };
  const auto rows = count({row, row0});
  const auto sides = count({side_columns.begin(), side_columns.end()});
  const bool has_one_place = rows == count({column, column0}) && rows + count({square, square0}) <= 1;
  const bool has_one_piece = count({piece, piece0}) <= 1 && count({turns, turns_ccw}) <= 1 &&
                             (count({piece, piece0}) == 1 || names_places(columns));
  if (!has_one_place || !(sides > 0 ? has_all_sides(columns) : has_one_piece)) {
    throw InputError(
        "--board-columns takes a piece and its turns, or the four sides; and perhaps a square, or a row and "
        "a column; not " +
        in_quotes(to_string(columns)));
  }
}

bool gives_turns(const Columns& columns) {
  return place_of(columns, Column::turns) || place_of(columns, Column::turns_ccw);
}

TableBoard read_board(const std::vector<Row>& records, const Columns& columns, const Puzzle& puzzle) {
  const bool has_sides = has_all_sides(columns);
  // Without a piece or a place, a record's meaning comes from its line, so none may be missing.
  if (!names_places(columns) || !names_pieces(columns)) expect_squares(records.size(), puzzle.size);
  TableBoard result{{Board(puzzle.size)}, {}};
  std::vector<RawPiece> colours(has_sides ? puzzle.size.squares() : 0, {"0", "0", "0", "0"});
  std::set<Square> seen;
  for (int index = 0; const Row& record : records) {
    const Square at = result.squares.emplace_back(square_in(record, index, columns, puzzle.size));
    if (!seen.insert(at).second) throw LineError(record.line, to_string(at) + " holds another piece already");
    if (has_sides) {
      const RawPiece sides = sides_in(record, columns);
      if (!std::ranges::all_of(sides, is_hole)) colours[index_of(puzzle.size, at)] = sides;
    } else {
      result.matched.board[at] = placement_in(record, index, columns, puzzle);
    }
    ++index;
  }
  if (has_sides) result.matched = board_of_colours(colours, puzzle);
  result.has_forced_turns = !has_sides && !gives_turns(columns) && puzzle.pieces_turn;
  if (result.has_forced_turns) result.matched.board = with_forced_turns(puzzle, result.matched.board);
  return result;
}

}  // namespace edgematch::detail
