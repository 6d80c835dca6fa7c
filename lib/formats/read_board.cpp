// Reads a board in any format. Some give only the colours on each square, and those are matched to the
// pieces.
#include <map>
#include <numeric>
#include <span>

#include "formats/hint_list.hpp"
#include "formats/rows.hpp"
#include "formats/text_file.hpp"
#include "formats/viewer_url.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;
using ColourNames = std::array<std::uint64_t, max_colours + 1>;

void expect_squares(std::size_t count, Size size) {
  if (std::cmp_not_equal(count, size.squares())) {
    throw InputError(concat("the board has ", count, " squares, but the ", to_string(size), " puzzle has ",
                            size.squares()));
  }
}

void expect_size(Size own, Size size) {
  if (own != size)
    throw InputError(concat("the board is ", to_string(own), ", but the puzzle is ", to_string(size)));
}

ColourNames own_numbers() {
  ColourNames names{};
  std::iota(names.begin(), names.end(), 0);
  return names;
}

/// Among twins, prefers the hinted piece, then the one that the file names, then an unused one.
Board match_colours(const Puzzle& puzzle, const std::vector<RawPiece>& squares,
                    const std::vector<int>& numbers, const ColourNames& names) {
  expect_squares(squares.size(), puzzle.size);
  std::multimap<RawPiece, Move> moves_showing;
  for (int piece = 0; piece < std::ssize(puzzle.pieces); ++piece) {
    for (int turns = 0; turns < (puzzle.pieces_turn ? 4 : 1); ++turns) {
      const Piece shown = turned(puzzle.pieces[piece], static_cast<Turns>(turns));
      RawPiece named{};
      for (const Side side : all_sides) named[side] = names[static_cast<int>(shown[side])];
      moves_showing.emplace(named, make_move(piece, turns));
    }
  }
  Board board(puzzle.size);
  std::vector<bool> used(puzzle.pieces.size());
  const auto assign = [&](int index, const std::function<bool(Move)>& wanted) {
    auto& cell = board[square_at(puzzle.size, index)];
    for (auto [item, end] = moves_showing.equal_range(squares[index]); item != end && !cell; ++item) {
      if (!wanted(item->second)) continue;
      cell = placement_of(item->second);
      used[piece_of(item->second)] = true;
    }
  };
  for (const Hint& hint : puzzle.hints)
    assign(index_of(puzzle.size, hint.square), [&](Move move) { return move == move_of(hint.placement); });
  for (int index = 0; index < std::ssize(numbers); ++index) {
    assign(index, [&](Move move) { return piece_of(move) + 1 == numbers[index] && !used[piece_of(move)]; });
  }
  for (int index = 0; index < std::ssize(squares); ++index) {
    assign(index, [&](Move move) { return !used[piece_of(move)]; });
    if (squares[index] == RawPiece{}) continue;
    assign(index, [](Move) { return true; });
    if (auto& cell = board[square_at(puzzle.size, index)]; !cell) cell = Placement{};
  }
  return board;
}

Board board_of_url(std::string_view text, const Puzzle& puzzle) {
  const UrlBoard url = parse_viewer_url(text);
  if (url.size) expect_size(*url.size, puzzle.size);
  const auto unknown = [](const Board& board) {
    return std::count(board.cells().begin(), board.cells().end(), Placement{});
  };
  // `motifs_order` leads to Eternity II's official colours. Other puzzles use it only to choose the pictures.
  Board renamed = match_colours(puzzle, url.renamed, url.piece_numbers, viewer_letters(puzzle));
  Board as_written = match_colours(puzzle, url.letters, url.piece_numbers, viewer_letters(puzzle));
  return unknown(as_written) < unknown(renamed) ? as_written : renamed;
}

/// Other text may surround a URL, as in what `solve` prints.
void expect_no_hints_beside_url(std::string_view text) {
  for (std::size_t line = 1; !text.empty(); ++line) {
    const auto end = std::min(text.find('\n'), text.size());
    if (names_a_hint({line, split(text.substr(0, std::min(end, text.substr(0, end).find('#'))))}))
      throw LineError(line, "the file has both hints and a viewer URL: remove one of them");
    text.remove_prefix(std::min(end + 1, text.size()));
  }
}

Board board_of_json(const std::string& text, Size size) {
  const auto moves = parse_board_json(text, size);
  expect_squares(moves.size(), size);
  Board board(size);
  for (int index = 0; index < size.squares(); ++index) {
    if (moves[index] >= 0) board[square_at(size, index)] = placement_of(static_cast<Move>(moves[index]));
  }
  return board;
}

bool is_empty_token(std::string_view word) {
  return word == "-1" || word.find_first_not_of("-/") == std::string_view::npos;
}

bool is_token(std::string_view word) {
  const auto slash = word.find('/');
  const auto start = word.find('=') + 1;
  return is_empty_token(word) ||
         (slash != std::string_view::npos && start < slash && is_number(word.substr(start, slash - start)) &&
          is_number(word.substr(slash + 1)));
}

Board board_of_tokens(const std::vector<Row>& rows, Size size) {
  Board board(size);
  std::size_t count = 0;
  for (const Row& row : rows) {
    try {
      if (std::ssize(rows) > 1 && row.size() > 1 && std::ssize(row.words) != size.width) {
        throw InputError(concat("a row of the ", to_string(size), " board has ", size.width,
                                " squares, but this line has ", row.size()));
      }
      for (const auto word : row.words) {
        if (!is_empty_token(word) && std::cmp_less(count, size.squares())) {
          board[square_at(size, static_cast<int>(count))] = parse_placement(word);
        }
        ++count;
      }
    } catch (const InputError& error) {
      throw LineError(row.line, error.what());
    }
  }
  expect_squares(count, size);
  return board;
}

Board board_of_positions(std::span<const Row> rows, Size size) {
  if (rows[0].size() == 2) {
    expect_size(checked_size(rows[0].number(0), rows[0].number(1)), size);
    rows = rows.subspan(1);
  }
  expect_squares(rows.size(), size);
  Board board(size);
  int piece = 0;
  for (const Row& row : rows) {
    row.expect_size(3, "a piece's place (x, y, turns)");
    if (std::cmp_greater_equal(row.number(0), size.width) ||
        std::cmp_greater_equal(row.number(1), size.height) || row.number(2) > 3) {
      throw LineError(row.line, "the place is off the board, or has more than 3 turns");
    }
    const Square square{size.height - 1 - static_cast<int>(row.number(1)), static_cast<int>(row.number(0))};
    if (board[square]) throw LineError(row.line, to_string(square) + " holds another piece already");
    board[square] = placement_of(make_move(piece++, static_cast<int>(row.number(2))));
  }
  return board;
}

Board board_of_table(std::string_view text, const Puzzle& puzzle) {
  auto rows = text_rows(text);
  if (std::any_of(rows.begin(), rows.end(), names_a_hint)) return board_of_hints(rows, puzzle.size);
  take_titles(rows, [](std::string_view word) { return is_token(word) || is_number(word) || word == "@"; });
  if (rows.empty()) throw InputError("there is no board in it");
  if (std::any_of(rows.begin(), rows.end(), [](const Row& row) { return is_token(row.words[0]); }))
    return board_of_tokens(rows, puzzle.size);
  if (rows[rows.size() / 2].size() == 3) return board_of_positions(rows, puzzle.size);
  const auto format = rows[0].size() >= 4 ? PuzzleFormat::editor : PuzzleFormat::tetravex;
  if (format == PuzzleFormat::tetravex && rows[0].words[0].size() < 4)
    throw LineError(rows[0].line, "this starts like a puzzle, not like a board");
  return match_colours(puzzle, parse_piece_table(text, {.format = format, .size = puzzle.size}).pieces, {},
                       own_numbers());
}

}  // namespace

Board parse_board(std::string_view bytes, const Puzzle& puzzle, std::string_view source) {
  check_puzzle(puzzle);
  return with_source(source, [&] {
    const std::string text = decoded_text(bytes);
    const std::string json = json_part(text);
    if (json.find("\"board\"") == std::string::npos && has_viewer_url(text)) {
      if (json.empty()) expect_no_hints_beside_url(text);
      return board_of_url(text, puzzle);
    }
    return json.empty() ? board_of_table(text, puzzle) : board_of_json(json, puzzle.size);
  });
}

Board load_board(const std::filesystem::path& file, const Puzzle& puzzle) {
  return parse_board(read_bytes(file), puzzle, source_name(file));
}

}  // namespace edgematch
