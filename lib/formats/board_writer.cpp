#include "edgematch/board_writer.hpp"

#include <cstring>

#include "edgematch/errors.hpp"
#include "formats/viewer_url.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

struct BoardWriter::State {
  /// Such as `139/2` and a blank. They are copied whole, which is quicker than by their length.
  struct Token {
    std::array<char, 7> text{};
    std::uint8_t length = 0;
  };

  State(const Puzzle& given, const std::vector<Square>& region)
      : puzzle(given), part(rectangle_around(region, given.size)), urls(puzzle, given.size, part) {
    for (const Square square : part.squares()) indices.push_back(index_of(puzzle.size, square));
    line_end = part.size == puzzle.size ? "\n" : " # " + part.name() + "\n";
    const std::size_t moves = 4 * std::min(puzzle.pieces.size(), max_pieces);
    for (std::size_t move = 0; move <= moves; ++move) {
      const std::string text =
          move < moves ? to_string(placement_of(static_cast<Move>(move))) + " " : "---/- ";
      Token& token = tokens.emplace_back();
      token.length = static_cast<std::uint8_t>(text.copy(token.text.data(), token.text.size()));
    }
  }

  [[nodiscard]] const Token& token_of(const Board::Cell& cell) const {
    if (!cell) return tokens.back();
    const std::size_t move =
        4 * static_cast<std::size_t>(index_of(cell->piece)) + static_cast<int>(cell->turns);
    if (cell->turns > Turns{3} || move >= tokens.size() - 1)
      throw InputError("the board holds " + to_string(*cell) + ", which is no piece of its puzzle");
    return tokens[move];
  }

  void expect_size_of(const Board& board) const {
    if (board.size() != puzzle.size)
      throw InputError(
          concat("the board is ", to_string(board.size()), ", but the puzzle is ", to_string(puzzle.size)));
  }

  Puzzle puzzle;
  Rectangle part;
  UrlWriter urls;
  std::vector<int> indices;
  /// By move, and then that of an empty square.
  std::vector<Token> tokens;
  std::string line_end;
};

BoardWriter::BoardWriter(const Puzzle& puzzle, const std::vector<Square>& region)
    : state_(std::make_shared<State>(puzzle, region)) {}

void BoardWriter::append_line(const Board& board, std::string& text) const {
  const State& state = *state_;
  state.expect_size_of(board);
  // It needs no initial value, and giving it one would take most of the time.
  std::array<char, sizeof(State::Token) * max_board_side * max_board_side + 16> line;
  std::size_t length = 0;
  for (const int index : state.indices) {
    const State::Token& token = state.token_of(board.cells()[index]);
    std::memcpy(&line[length], &token, sizeof token);
    length += token.length;
  }
  length += state.line_end.copy(&line[length - 1], state.line_end.size()) - 1;
  text.append(line.data(), length);
}

void BoardWriter::append_json(const Board& board, std::string& text) const {
  const State& state = *state_;
  state.expect_size_of(board);
  // Neither a token nor a URL has a character that JSON must escape.
  text += R"({"cells":[)";
  for (const int index : state.indices) {
    const State::Token& token = state.token_of(board.cells()[index]);
    text.append(1, '"').append(token.text.data(), token.length - 1).append("\",");
  }
  text.back() = ']';
  const auto url = state.urls.url_of(board);
  url ? text.append(R"(,"url":")").append(*url).append("\"}") : text.append(R"(,"url":null})");
}

}  // namespace edgematch
