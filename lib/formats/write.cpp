// Writes puzzles and boards. A puzzle is read back after it is written, so that no format loses anything
// unnoticed.
#include <bitset>
#include <iomanip>
#include <span>

#include "edgematch/errors.hpp"
#include "formats/columns.hpp"
#include "formats/json_files.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::array<std::string_view, 10> puzzle_names{"json",    "brendan", "cyclic", "nswe",     "julia",
                                                        "inf6102", "csv",     "editor", "tetravex", "url"};
constexpr std::array<std::string_view, 5> board_names{"tokens", "url", "json", "brendan", "editor"};

template <class Format>
Format format_named(std::span<const std::string_view> names, std::string_view name) {
  const auto found = std::find(names.begin(), names.end(), lower_case(name));
  if (found != names.end()) return static_cast<Format>(found - names.begin());
  throw InputError(
      concat(in_quotes(name), " is not a format: the formats are ", listed({names.begin(), names.end()})));
}

bool is_for_squares(PuzzleFormat format) {
  return format == PuzzleFormat::inf6102 || format == PuzzleFormat::csv;
}

std::string sides_text(const Piece& piece, const Columns& sides, PuzzleFormat format) {
  std::string text;
  for (const Column side : sides.fields) {
    const int colour = static_cast<int>(piece[static_cast<int>(side) - static_cast<int>(Column::up)]);
    if (format == PuzzleFormat::csv) {
      text += std::bitset<16>(colour == 0 ? 0xFFFF : colour).to_string() + ",";
    } else {
      text += (text.empty() || format == PuzzleFormat::tetravex ? "" : " ") + std::to_string(colour);
    }
  }
  return text;
}

std::string piece_table(const Puzzle& puzzle, PuzzleFormat format) {
  const auto [width, height] = puzzle.size;
  const Columns sides = parse_columns(sides_of(format));
  std::string text = format == PuzzleFormat::brendan ? concat(width, " ", height, "\n")
                     : format == PuzzleFormat::julia ? concat(height, " ", width, "\n")
                     : is_for_squares(format)        ? concat(width, "\n")
                                                     : "";
  for (int piece = 0; piece < std::ssize(puzzle.pieces); ++piece) {
    text += sides_text(puzzle.pieces[piece], sides, format);
    const auto hint = std::find_if(puzzle.hints.begin(), puzzle.hints.end(),
                                   [&](const Hint& one) { return index_of(one.placement.piece) == piece; });
    const bool hinted = hint != puzzle.hints.end();
    if (format == PuzzleFormat::csv)
      text += hinted ? concat(hint->square.column, ",", hint->square.row, ",",
                              static_cast<int>(hint->placement.turns))
                     : "0,0,0";
    if (format == PuzzleFormat::tetravex && hinted) text += " @";
    text += format == PuzzleFormat::editor && (piece + 1) % width != 0 ? "   " : "\n";
  }
  return text;
}

/// What reading the text back would get wrong. Empty if nothing.
std::string what_is_lost(const Puzzle& puzzle, const std::string& text, PuzzleFormat format) {
  if (!puzzle.rules.empty()) return "its rules for squares";
  if (puzzle.match == Match::halves) return "which colours join";
  try {
    // Other programs read by the format's rules, and guess neither turning nor size.
    const ReadOptions rules{
        .format = format, .must_be_fillable = false, .pieces_turn = format != PuzzleFormat::tetravex};
    const Puzzle back = parse_puzzle(text, rules).puzzle;
    if (back.size != puzzle.size || (is_for_squares(format) && back.size.width != back.size.height))
      return "its size";
    if (back.pieces != puzzle.pieces) return "its colours";
    if (back.has_rim != puzzle.has_rim || back.pieces_turn != puzzle.pieces_turn)
      return "its rules for the rim and for turning";
    const bool same_hints =
        std::is_permutation(back.hints.begin(), back.hints.end(), puzzle.hints.begin(), puzzle.hints.end());
    return same_hints ? "" : "its hints (--no-hints drops them)";
  } catch (const InputError&) {
    return "its size or its colours";
  }
}

std::string token_rows(const Board& board) {
  std::ostringstream text;
  for (const Square square : all_squares(board.size())) {
    text << std::setw(5) << (board[square] ? to_string(*board[square]) : "---/-")
         << (square.column + 1 == board.size().width ? '\n' : ' ');
  }
  return text.str();
}

std::string positions(const Board& board) {
  std::vector<std::string> lines(board.cells().size());
  for (const auto& [square, placement] : board.as_hints()) {
    const auto piece = static_cast<std::size_t>(index_of(placement.piece));
    if (piece < lines.size())
      lines[piece] = concat(square.column, " ", board.size().height - 1 - square.row, " ",
                            static_cast<int>(placement.turns), "\n");
  }
  std::string text = concat(board.size().width, " ", board.size().height, "\n");
  for (const std::string& line : lines) {
    if (line.empty()) throw InputError("format brendan can only hold a full board that uses each piece once");
    text += line;
  }
  return text;
}

}  // namespace

std::string_view to_string(PuzzleFormat format) { return puzzle_names.at(static_cast<std::size_t>(format)); }
std::string_view to_string(BoardFormat format) { return board_names.at(static_cast<std::size_t>(format)); }
PuzzleFormat parse_puzzle_format(std::string_view name) {
  return format_named<PuzzleFormat>(puzzle_names, name);
}
BoardFormat parse_board_format(std::string_view name) { return format_named<BoardFormat>(board_names, name); }

std::string format_puzzle(const Puzzle& puzzle, PuzzleFormat format) {
  check_puzzle(puzzle);
  if (format == PuzzleFormat::json) return puzzle_json(puzzle);
  if (format == PuzzleFormat::url) throw InputError("a URL holds a board, not a puzzle");
  std::string text = piece_table(puzzle, format);
  if (const auto lost = what_is_lost(puzzle, text, format); !lost.empty()) {
    throw InputError(concat("format ", to_string(format), " cannot hold this puzzle: it would lose ", lost,
                            ". Format json holds everything"));
  }
  return text;
}

std::string format_board(const Puzzle& puzzle, const Board& board, BoardFormat format) {
  Puzzle as_placed{.size = board.size()};
  for (const auto& cell : board.cells()) as_placed.pieces.push_back(cell ? puzzle.shown(*cell) : Piece{});
  switch (format) {
    case BoardFormat::url:
      if (const auto url = viewer_url(puzzle, board)) return *url + "\n";
      throw InputError(puzzle.match == Match::halves
                           ? "the viewer cannot show halves"
                           : "the viewer has only 22 colours, and this board has more");
    case BoardFormat::json:
      return board_json(puzzle, board);
    case BoardFormat::brendan:
      return positions(board);
    case BoardFormat::editor:
      return piece_table(as_placed, PuzzleFormat::editor);
    default:
      return token_rows(board);
  }
}

}  // namespace edgematch
