#include "formats/raw_puzzle.hpp"

#include <map>

#include "formats/columns.hpp"
#include "model/evidence.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch::detail {

std::string colour_name(std::string_view word) {
  const auto number = number_in(word);
  return number ? std::to_string(*number) : std::string(word);
}

RawPiece sides_in(const Row& record, const Columns& columns) {
  RawPiece piece;
  for (const Side side : all_sides)
    piece[side] = colour_name(record.words[place_of(columns, side_columns[side]).value_or(0)]);
  return piece;
}

std::size_t sides_showing(const std::vector<RawPiece>& pieces, const std::string& colour) {
  std::size_t sides = 0;
  for (const RawPiece& piece : pieces) sides += std::ranges::count(piece, colour);
  return sides;
}

NumberedPieces numbered(const std::vector<RawPiece>& pieces, const std::string& rim) {
  const std::string zero = rim == no_rim ? "0" : rim;
  // Shorter names first, which is the order of numbers.
  const auto key = [&](const std::string& name) { return std::pair(name == zero ? 0 : name.size(), name); };
  std::map<std::pair<std::size_t, std::string>, std::uint64_t> numbers{{key(zero), 0}};
  NumberedPieces result;
  for (const RawPiece& piece : pieces) {
    for (const std::string& name : piece) {
      if (name == zero) continue;
      const std::uint64_t number = numbers[key(name)] = whole_number(name).value_or(0);
      result.is_renumbered |= number == 0 || number > max_colours;
    }
  }
  if (numbers.size() > max_colours + 1)
    throw InputError(concat(numbers.size() - 1, " colours are more than the limit of ", max_colours));
  for (std::uint64_t next = 0; auto& [name, number] : numbers) {
    if (result.is_renumbered) number = next++;
    result.names[number] = name.second;
  }
  for (const RawPiece& piece : pieces) {
    std::ranges::transform(piece, result.pieces.emplace_back().begin(),
                           [&](const std::string& name) { return static_cast<Colour>(numbers[key(name)]); });
  }
  return result;
}

Size checked_size(std::uint64_t width, std::uint64_t height) {
  const auto narrow = [](std::uint64_t value) {
    return static_cast<int>(std::min<std::uint64_t>(value, INT32_MAX));
  };
  const Size size{narrow(width), narrow(height)};
  check_size(size);
  return size;
}

void expect_board_size(Size board, Size puzzle) {
  if (board != puzzle)
    throw InputError(concat("the board is ", to_string(board), ", but the puzzle is ", to_string(puzzle)));
}

void expect_squares(std::size_t count, Size puzzle) {
  if (std::cmp_not_equal(count, puzzle.squares())) {
    throw InputError(concat("the board has ", count, " squares, but the ", to_string(puzzle), " puzzle has ",
                            puzzle.squares()));
  }
}

void check_piece_count(std::size_t count) {
  if (count == 0) throw InputError("there are no pieces in it");
  if (count > max_pieces) throw InputError(concat(count, " pieces are more than the limit of 1,024"));
}

Size size_of(const RawPuzzle& raw, bool rim_inside) {
  check_piece_count(raw.pieces.size());
  const std::size_t rim = rim_inside ? 0 : sides_showing(raw.pieces, raw.rim.value_or("0"));
  if (const auto size = raw.size ? raw.size : size_by_rim(raw.pieces.size(), rim)) return *size;
  if (rim_inside) throw InputError(concat(raw.pieces.size(), " pieces make no square: give --size"));
  throw InputError(concat("no rectangle has ", raw.pieces.size(), " pieces and ", rim,
                          " rim sides: is a piece missing or mistyped? If not, give --size",
                          rim > 0 ? ", and --rim-inside if the rim's colour may also meet inside" : ""));
}

}  // namespace edgematch::detail
