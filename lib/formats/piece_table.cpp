// Reads the formats that are tables of numbers, and tells them apart.
#include <map>
#include <set>

#include "formats/raw_puzzle.hpp"
#include "formats/rows.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

RawPiece reordered(const RawPiece& listed, PuzzleFormat format) {
  const auto order = side_order(format);
  return {listed[order[up]], listed[order[right]], listed[order[down]], listed[order[left]]};
}

/// Signs that a side order is the right one, the strongest first: corners have adjacent rim sides; the
/// frame's colours can pair up; the frame has a palette of its own.
std::array<bool, 3> evidence_for(const std::vector<RawPiece>& listed, PuzzleFormat format) {
  bool corners_right = true;
  std::map<std::uint64_t, int> frame_balance;
  std::set<std::uint64_t> inner_colours;
  for (const RawPiece& line : listed) {
    const RawPiece piece = reordered(line, format);
    for (const Side side : all_sides) {
      if (piece[side] == 0) continue;
      const bool rim_before = piece[(side + 3) % 4] == 0;
      const bool rim_after = piece[(side + 1) % 4] == 0;
      corners_right &= !(rim_before && rim_after);
      if (rim_before || rim_after) {
        frame_balance[piece[side]] += static_cast<int>(rim_before) - static_cast<int>(rim_after);
      } else {
        inner_colours.insert(piece[side]);
      }
    }
  }
  const auto all_frame_colours = [&](auto test) {
    return std::all_of(frame_balance.begin(), frame_balance.end(), test);
  };
  return {corners_right, all_frame_colours([](const auto& item) { return item.second == 0; }),
          all_frame_colours([&](const auto& item) { return !inner_colours.contains(item.first); })};
}

/// `by_layout` is the format that the file's layout suggests, if any.
PuzzleFormat detect_side_order(const std::vector<RawPiece>& listed, std::optional<PuzzleFormat> by_layout,
                               bool thin) {
  const auto cyclic = evidence_for(listed, PuzzleFormat::cyclic);
  const auto nswe = evidence_for(listed, PuzzleFormat::nswe);
  // Pieces of a board one square wide have the rim on opposite sides, so the signs say nothing.
  if (by_layout && (thin || (by_layout == PuzzleFormat::inf6102 ? nswe >= cyclic : cyclic >= nswe)))
    return *by_layout;
  if (!by_layout && !thin && cyclic != nswe) return cyclic > nswe ? PuzzleFormat::cyclic : PuzzleFormat::nswe;
  throw InputError(
      concat(by_layout ? "the header and the colours suggest different side orders"
                       : "the colours do not show the order of the sides",
             ": give --format cyclic (up, right, down, left) or --format nswe (north, south, west, east)"));
}

RawPuzzle parse_tetravex(const std::vector<Row>& rows, std::optional<Size> size) {
  RawPuzzle raw{.format = PuzzleFormat::tetravex, .size = size, .has_rim = false, .pieces_turn = false};
  for (int side = 1; !raw.size; ++side) {
    if (side * side > std::ssize(rows))
      throw InputError(concat(rows.size(), " tiles do not make a square: give --size"));
    if (side * side == std::ssize(rows)) raw.size = checked_size(side, side);
  }
  for (const Row& row : rows) {
    std::string word;
    for (const auto part : row.words) word += part;
    const bool pinned = word.ends_with('@');
    if (pinned) word.pop_back();
    if (word.size() != 4 || !whole_number(word))
      throw LineError(row.line, "a TetraVex tile is four digits, and perhaps @, not " + in_quotes(word));
    const int index = static_cast<int>(raw.pieces.size());
    if (pinned) raw.hints.push_back({square_at(*raw.size, index), placement_of(make_move(index, 0))});
    RawPiece digits{};
    std::transform(word.begin(), word.end(), digits.begin(), [](char digit) { return digit - '0'; });
    raw.pieces.push_back(reordered(digits, raw.format));
  }
  return raw;
}

std::uint64_t binary_colour(const Row& row, std::size_t index) {
  const std::string_view word = row.words[index];
  if (word.size() > 16 || word.find_first_not_of("01") != std::string_view::npos) {
    throw LineError(row.line, in_quotes(word) + " is not a colour of 16 binary digits");
  }
  // A spreadsheet keeps only 15 digits, and so saves the rim with a last digit of 0.
  if (word.size() == 16 && word.find('0') >= 15) return 0;
  const std::uint64_t colour = std::stoul(std::string(word), nullptr, 2);
  return colour == 0 ? 0xFFFF : colour;
}

void add_csv_piece(const Row& row, RawPuzzle& raw) {
  row.expect_size(7, "a piece in this CSV format");
  const std::array<std::uint64_t, 3> hint{row.number(4), row.number(5), row.number(6)};
  if (hint[0] >= max_board_side || hint[1] >= max_board_side || hint[2] > 3)
    throw LineError(row.line, "the hint is off the board, or has more than 3 turns");
  if (hint != std::array<std::uint64_t, 3>{}) {
    raw.hints.push_back(
        {{static_cast<int>(hint[1]), static_cast<int>(hint[0])},
         placement_of(make_move(static_cast<int>(raw.pieces.size()), static_cast<int>(hint[2])))});
  }
  raw.pieces.push_back(
      {binary_colour(row, 0), binary_colour(row, 1), binary_colour(row, 2), binary_colour(row, 3)});
}

/// Such as 12x6.
bool is_size(std::string_view word) {
  const auto cross = word.find_first_of("xX");
  return cross != std::string_view::npos && whole_number(word.substr(0, cross)) &&
         whole_number(word.substr(cross + 1));
}

/// Removes the header, if there is one, and returns its length.
std::size_t take_header(std::vector<Row>& rows, RawPuzzle& raw, bool rows_first) {
  Row& first = rows.front();
  if (first.size() == 1 && is_size(first.words[0])) first.words = split(first.words[0], "xX");
  if (first.size() == 3 && lower_case(first.words[1]) == "x") first.words.erase(first.words.begin() + 1);
  const std::size_t length = first.size() <= 2                           ? first.size()
                             : rows.size() == 1 && first.size() % 4 == 2 ? 2
                                                                         : 0;
  if (length == 0) return 0;
  const std::uint64_t one = first.number(0);
  const std::uint64_t other = first.number(length - 1);
  try {
    raw.size = rows_first ? checked_size(other, one) : checked_size(one, other);
  } catch (const InputError& error) {
    throw LineError(first.line, error.what());
  }
  first.words.erase(first.words.begin(), first.words.begin() + static_cast<std::ptrdiff_t>(length));
  if (first.words.empty()) rows.erase(rows.begin());
  if (rows.empty()) throw InputError("there are no pieces below the header");
  return length;
}

}  // namespace

std::array<int, 4> side_order(PuzzleFormat format) {
  switch (format) {
    case PuzzleFormat::nswe:
    case PuzzleFormat::inf6102:
      return {0, 3, 1, 2};
    case PuzzleFormat::julia:
      return {2, 3, 0, 1};
    case PuzzleFormat::tetravex:
      return {0, 2, 3, 1};
    default:
      return {0, 1, 2, 3};
  }
}

static RawPuzzle parse_rows(std::vector<Row> rows, const ReadOptions& options) {
  if (rows.empty()) throw InputError("there are no pieces in it");
  const auto is_tile = [](const Row& row) {
    return row.words[0].size() >= 4 && (row.size() == 1 || row.words[1] == "@");
  };
  if (options.format ? options.format == PuzzleFormat::tetravex
                     : 2 * std::count_if(rows.begin(), rows.end(), is_tile) > std::ssize(rows)) {
    RawPuzzle header;
    if (is_size(rows.front().words[0])) take_header(rows, header, false);
    return parse_tetravex(rows, options.size ? options.size : header.size);
  }

  RawPuzzle raw;
  const std::size_t header_line = rows.front().line;
  const std::size_t header = take_header(rows, raw, options.format == PuzzleFormat::julia);
  const std::size_t width = usual_width(rows);
  if (width == 3 && header == 2)
    throw LineError(rows[0].line, "lines of three numbers make a board in Brendan's format, not a puzzle");
  const bool is_csv = options.format ? options.format == PuzzleFormat::csv : width == 7;
  const std::size_t per_line = width % 4 == 0 ? width / 4 : 1;
  for (const Row& row : rows) {
    if (is_csv) {
      add_csv_piece(row, raw);
      continue;
    }
    row.expect_size(4 * per_line, per_line == 1 ? "a piece" : "a row of this board");
    for (std::size_t i = 0; i < row.size(); i += 4)
      raw.pieces.push_back({row.number(i), row.number(i + 1), row.number(i + 2), row.number(i + 3)});
  }
  if (raw.size && !options.size && raw.size->squares() != std::ssize(raw.pieces) &&
      raw.pieces.size() <= max_pieces) {
    throw LineError(header_line, concat("a ", to_string(*raw.size), " board has ", raw.size->squares(),
                                        " pieces, but the file lists ", raw.pieces.size()));
  }
  if (is_csv) {
    raw.format = PuzzleFormat::csv;
    return raw;
  }

  std::optional<PuzzleFormat> by_layout;
  if (header > 0) by_layout = header == 1 ? PuzzleFormat::inf6102 : PuzzleFormat::brendan;
  if (header == 0 && per_line > 1) by_layout = PuzzleFormat::editor;
  if (header == 0 && rows.size() > 1 && (per_line > 1 || options.format == PuzzleFormat::editor))
    raw.size = checked_size(per_line, rows.size());
  const bool thin = std::any_of(raw.pieces.begin(), raw.pieces.end(), [](const RawPiece& piece) {
    return std::count(piece.begin(), piece.end(), 0) >= 3;
  });
  raw.format = options.format ? *options.format : detect_side_order(raw.pieces, by_layout, thin);
  for (RawPiece& piece : raw.pieces) piece = reordered(piece, raw.format);
  return raw;
}

RawPuzzle parse_piece_table(std::string_view text, const ReadOptions& options) {
  auto rows = text_rows(text);
  const auto titles = take_titles(rows, [](std::string_view word) {
    return is_number(word.substr(0, word.find('@'))) || word == "@" || is_size(word);
  });
  RawPuzzle raw = parse_rows(std::move(rows), options);
  if (!titles.empty()) raw.last_title_line = titles.back().line;
  return raw;
}

}  // namespace edgematch::detail
