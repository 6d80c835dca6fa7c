#include <nlohmann/json.hpp>
#include <set>

#include "edgematch/render.hpp"
#include "edgematch/verify.hpp"
#include "formats/palette.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr int cell = 60;
constexpr int margin = 26;

// Half of a symmetric motif, on the upper side of a square centred on 0,0. A match completes it.
constexpr std::array<std::string_view, patterns> motif_paths{
    "M-11-30a11 11 0 0 0 22 0z",
    "M-14-30l14 14l14-14z",
    "M-9-30v9h18v-9z",
    "M-13-30a13 13 0 0 0 26 0h-5a8 8 0 0 1-16 0z",
    "M-15-30v3h12v11h6v-11h12v-3z",
    "M-16-30l12 4l4 11l4-11l12-4z",
    "M-12-30v11h5v-11zM-2.5-30v14h5v-14zM7-30v11h5v-11z",
    "M-17-30a6 6 0 0 0 12 0zM5-30a6 6 0 0 0 12 0z",
    "M-16-30l16 16l16-16h-6l-10 10l-10-10z",
    "M-11-30v11h22v-11h-4v7h-14v-7z",
    "M-4-30l-9 9l4 4l9-9l9 9l4-4l-9-9z",
    "M-19-27v4h38v-4z"};

std::string side_symbol(const Puzzle& puzzle, Colour colour) {
  const Rgb paint = paint_of(puzzle, colour);
  const int number = static_cast<int>(colour);
  std::string symbol = concat("<g id='c", number, "'><path d='M-30-30h60L0 0z' fill='rgb(", paint.red, ",",
                              paint.green, ",", paint.blue, ")' stroke='#222' stroke-width='.4'/>");
  if (!puzzle.has_rim || colour != Colour::rim) {
    const char* ink = paint.is_light() ? "#222" : "#fff";
    // A negative half is the outline of its other half.
    const bool is_outline = signed_colour(puzzle.match, colour) < 0;
    symbol += concat("<path d='", motif_paths[motif_number(puzzle, colour) % patterns],
                     is_outline ? "' fill='none' stroke-width='1.5' stroke='" : "' fill='", ink,
                     "' opacity='.8'/>");
  }
  return symbol + "</g>\n";
}

std::string square_drawing(const Puzzle& puzzle, Square square, const Board::Cell& held) {
  std::string svg = concat("<g transform='translate(", margin + cell * square.column + cell / 2, " ",
                           margin + cell * square.row + cell / 2, ")'>");
  const bool known = held && static_cast<std::size_t>(index_of(held->piece)) < puzzle.pieces.size();
  for (const Side side : all_sides) {
    if (known)
      svg += concat("<use xlink:href='#c", static_cast<int>(puzzle.shown(*held)[side]),
                    "' transform='rotate(", 90 * side, ")'/>");
  }
  svg += concat("<rect x='-30' y='-30' width='60' height='60' fill='", known ? "none" : "#eee",
                "' stroke='#222'/>");
  if (std::any_of(puzzle.hints.begin(), puzzle.hints.end(),
                  [&](const Hint& hint) { return hint.square == square; })) {
    svg += "<circle class='hint' r='14' fill='#ffd400' stroke='#000' stroke-width='2.5'/>";
  }
  if (held)
    svg += concat("<circle r='10' fill='#fff'/><text y='3.5' font-size='10'>",
                  known ? concat(static_cast<int>(held->piece)) : "?", "</text>");
  return svg + "</g>\n";
}

std::string mismatch_bar(const Join& join) {
  const std::string line =
      concat(" d='M", margin + cell * join.second.column, " ", margin + cell * join.second.row,
             join.first.row == join.second.row ? "m0 5v50" : "m5 0h50", "' stroke-linecap='round'/>");
  return concat("<path stroke='#fff' stroke-width='10'", line,
                "<path class='mismatch' stroke='#e00' stroke-width='6'", line, "\n");
}

}  // namespace

std::string detail::xml_text(std::string_view text) {
  // Writing the text as JSON replaces any bytes that are not valid UTF-8.
  const std::string mended = nlohmann::json::parse(
      nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
  std::string escaped;
  for (std::size_t i = 0; i < mended.size(); ++i) {
    const char letter = mended[i];
    if (mended.compare(i, 3, "\xEF\xBF\xBE") == 0 || mended.compare(i, 3, "\xEF\xBF\xBF") == 0) {
      escaped += '?';
      i += 2;
    } else if (std::string_view("<>&'\"").find(letter) != std::string_view::npos) {
      escaped += concat("&#", int{letter}, ";");
    } else {
      escaped += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
    }
  }
  return escaped;
}

std::string render_svg(const Puzzle& puzzle, const Board& board) {
  const Verdict verdict = verify(puzzle, board);
  const int width = std::max(2 * margin + cell * board.size().width, 320);
  const int height = 2 * margin + cell * board.size().height;
  const std::string caption = concat(puzzle.name.empty() ? "" : xml_text(puzzle.name) + ": ", verdict.score,
                                     " of ", verdict.joins, " joins");
  std::string svg =
      concat("<svg xmlns='http://www.w3.org/2000/svg' xmlns:xlink='http://www.w3.org/1999/xlink' width='",
             width, "' height='", height, "' viewBox='0 0 ", width, " ", height,
             "' font-family='sans-serif' font-size='13' text-anchor='middle'>\n<title>", caption,
             "</title>\n<rect width='100%' height='100%' fill='#fff'/>\n<defs>\n");
  std::set<Colour> colours;
  for (const Piece& piece : puzzle.pieces) colours.insert(piece.begin(), piece.end());
  for (const Colour colour : colours) svg += side_symbol(puzzle, colour);
  svg += "</defs>\n";
  for (const Square square : all_squares(board.size())) {
    if (square.row == 0)
      svg += concat("<text x='", margin + cell * square.column + cell / 2, "' y='18'>", square.column + 1,
                    "</text>\n");
    if (square.column == 0)
      svg += concat("<text x='13' y='", margin + cell * square.row + cell / 2 + 5, "'>", to_string(square)[0],
                    "</text>\n");
    svg += square_drawing(puzzle, square, board[square]);
  }
  for (const Join& join : verdict.mismatches) svg += mismatch_bar(join);
  return svg + concat("<text x='", margin, "' y='", height - 8, "' text-anchor='start'>", caption,
                      "</text>\n</svg>\n");
}

}  // namespace edgematch
