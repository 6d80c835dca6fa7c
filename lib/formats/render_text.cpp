#include <set>

#include "edgematch/render.hpp"
#include "edgematch/verify.hpp"
#include "formats/palette.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

std::string centred(const std::string& text, std::size_t width) {
  const std::size_t spare = width - std::min(width, text.size());
  return std::string((spare + 1) / 2, ' ') + text + std::string(spare / 2, ' ');
}

class Drawing {
 public:
  Drawing(const Puzzle& puzzle, const Board& board, TextStyle style)
      : puzzle_(puzzle), board_(board), style_(style) {
    for (const Join& join : verify(puzzle, board).mismatches) {
      const Side side = join.first.row == join.second.row ? right : down;
      mismatched_.insert({{join.first, side}, {join.second, opposite(side)}});
    }
    for (const Hint& hint : puzzle.hints) hinted_.insert(hint.square);
    for (const Piece& piece : puzzle.pieces) {
      for (const Colour colour : piece)
        side_width_ = std::max(side_width_, std::to_string(signed_colour(puzzle.match, colour)).size());
    }
    if (!mismatched_.empty()) ++side_width_;
    middle_width_ = std::to_string(puzzle.pieces.size()).size() + 2;
  }

  [[nodiscard]] std::string text() const {
    const std::string gap(side_width_, ' ');
    std::string text = "  ";
    for (int column = 1; column <= board_.size().width; ++column)
      text += concat(gap, centred(std::to_string(column), middle_width_), gap, " ");
    text = std::string(text, 0, text.find_last_not_of(' ') + 1) + "\n";
    for (int row = 0; row < board_.size().height; ++row) {
      std::array<std::string, 3> lines{"  ", std::string{static_cast<char>('A' + row), ' '}, "  "};
      for (int column = 0; column < board_.size().width; ++column) {
        const Square square{row, column};
        lines[0] += concat(gap, side(square, up, middle_width_), gap, " ");
        lines[1] +=
            concat(side(square, left, side_width_), middle(square), side(square, right, side_width_), " ");
        lines[2] += concat(gap, side(square, down, middle_width_), gap, " ");
      }
      for (const std::string& line : lines) text += line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
    }
    return text;
  }

 private:
  [[nodiscard]] bool is_known(Square square) const {
    return board_[square] &&
           static_cast<std::size_t>(index_of(board_[square]->piece)) < puzzle_.pieces.size();
  }

  [[nodiscard]] std::string middle(Square square) const {
    if (!is_known(square)) return centred(board_[square] ? "?" : ".", middle_width_);
    const bool hinted = hinted_.contains(square);
    return centred(concat(hinted ? "*" : "[", static_cast<int>(board_[square]->piece), hinted ? "*" : "]"),
                   middle_width_);
  }

  [[nodiscard]] std::string side(Square square, Side which, std::size_t width) const {
    if (!is_known(square)) return centred("", width);
    const Colour colour = puzzle_.shown(*board_[square])[which];
    std::string label = centred(
        concat(signed_colour(puzzle_.match, colour), mismatched_.contains({square, which}) ? "!" : ""),
        width);
    if (style_ == TextStyle::plain) return label;
    const Rgb paint = paint_of(puzzle_, colour);
    return concat("\x1B[", paint.is_light() ? 30 : 97, ";48;2;", paint.red, ";", paint.green, ";", paint.blue,
                  "m", label, "\x1B[0m");
  }

  const Puzzle& puzzle_;
  const Board& board_;
  TextStyle style_;
  std::set<std::pair<Square, Side>> mismatched_;
  std::set<Square> hinted_;
  std::size_t side_width_ = 2;
  std::size_t middle_width_ = 0;
};

}  // namespace

std::string render_text(const Puzzle& puzzle, const Board& board, TextStyle style) {
  return Drawing(puzzle, board, style).text();
}

}  // namespace edgematch
