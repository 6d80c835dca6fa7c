// The names of squares, placements, sizes and kinds of device, as people type and read them.
#include "edgematch/devices.hpp"
#include "edgematch/errors.hpp"
#include "edgematch/puzzle.hpp"
#include "model/compass.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {

using namespace detail;

std::string to_string(Square square) {
  if (square.row < 0 || square.row >= max_board_side) {
    return concat("(row ", square.row + 1LL, ", column ", square.column + 1LL, ")");
  }
  return static_cast<char>('A' + square.row) + std::to_string(square.column + 1LL);
}

std::string to_string(Placement placement) {
  return std::to_string(static_cast<int>(placement.piece)) + "/" +
         std::to_string(static_cast<int>(placement.turns));
}

std::string to_string(Size size) { return concat(size.width, "x", size.height); }

std::string_view to_string(DeviceKind kind) {
  return kind == DeviceKind::gpu ? "gpu" : kind == DeviceKind::cpu ? "cpu" : "other";
}

Square parse_square(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (name.size() >= 2 && name[0] >= 'a' && name[0] <= 'z') {
    const auto column = whole_number(std::string_view(name).substr(1));
    if (column && *column >= 1 && *column <= max_board_side)
      return {name[0] - 'a', static_cast<int>(*column) - 1};
  }
  throw InputError(in_quotes(text) + " is not a square: write a row letter and a column number, A1 to Z26");
}

Placement parse_placement(std::string_view text) {
  const auto slash = text.find('/');
  if (slash != std::string_view::npos) {
    const auto piece = whole_number(trimmed(text.substr(0, slash)));
    const auto after = trimmed(text.substr(slash + 1));
    const auto turns = compass_turns(after) ? compass_turns(after) : whole_number(after);
    if (piece && turns && *piece >= 1 && *piece <= max_pieces && *turns < 4) {
      return {static_cast<PieceNumber>(*piece), static_cast<Turns>(*turns)};
    }
  }
  throw InputError(concat(in_quotes(text), " is not a placement: write piece/turns, with a piece from 1 to ",
                          max_pieces, " and turns from 0 to 3"));
}

Hint parse_hint(std::string_view text) {
  const auto equals = text.find('=');
  if (equals == std::string_view::npos) {
    throw InputError(in_quotes(text) + " is not a hint: write square=piece/turns, such as I8=139/0");
  }
  return {parse_square(text.substr(0, equals)), parse_placement(text.substr(equals + 1))};
}

std::vector<Square> parse_squares(std::string_view text) {
  std::vector<Square> squares;
  for (const auto word : split(text)) {
    const auto colon = word.find(':');
    const Square first = parse_square(word.substr(0, colon));
    const Square last = colon == std::string_view::npos ? first : parse_square(word.substr(colon + 1));
    const int down = last.row < first.row ? -1 : 1;
    const int across = last.column < first.column ? -1 : 1;
    for (int row = first.row; row != last.row + down; row += down) {
      for (int column = first.column; column != last.column + across; column += across)
        squares.push_back({row, column});
    }
    if (squares.size() > max_pieces * max_board_side) throw InputError("the list names too many squares");
  }
  if (squares.empty()) throw InputError("the list names no square");
  return squares;
}

Size parse_size(std::string_view text) {
  const std::string lower = lower_case(text);
  const auto cross = lower.find('x');
  if (cross != std::string::npos) {
    const auto width = whole_number(trimmed(text.substr(0, cross)));
    const auto height = whole_number(trimmed(text.substr(cross + 1)));
    constexpr std::uint64_t fits_an_int = 1'000'000'000;
    if (width && height && *width < fits_an_int && *height < fits_an_int) {
      const Size size{static_cast<int>(*width), static_cast<int>(*height)};
      check_size(size);
      return size;
    }
  }
  throw InputError(in_quotes(text) + " is not a size: write width x height, such as 16x16");
}

}  // namespace edgematch
