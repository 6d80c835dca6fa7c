#pragma once

// Sides, moves and neighbours: the small arithmetic of boards that every layer uses.
#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "edgematch/puzzle.hpp"

namespace edgematch::detail {

enum Side : int { up, right, down, left };
inline constexpr std::array all_sides{up, right, down, left};

inline constexpr std::array<std::string_view, 4> side_names{"up", "right", "down", "left"};

constexpr Side opposite(Side side) { return static_cast<Side>((side + 2) % 4); }

/// `sides` has a byte for each side, `up` the lowest.
constexpr int colour_on(std::uint32_t sides, Side side) {
  return static_cast<int>(sides >> (8 * side) & 255U);
}

/// A turned piece in one number: four times its index from 0, plus its turns.
using Move = std::uint16_t;

constexpr int piece_of(Move move) { return move / 4; }
constexpr Move make_move(int piece, int turns) { return static_cast<Move>(piece * 4 + turns); }
constexpr int index_of(PieceNumber piece) { return static_cast<int>(piece) - 1; }
constexpr Move move_of(Placement placement) {
  return make_move(index_of(placement.piece), static_cast<int>(placement.turns));
}
constexpr Placement placement_of(Move move) {
  return {static_cast<PieceNumber>(piece_of(move) + 1), static_cast<Turns>(move % 4)};
}

constexpr bool contains(Size size, Square square) {
  return square.row >= 0 && square.row < size.height && square.column >= 0 && square.column < size.width;
}
constexpr int index_of(Size size, Square square) { return square.row * size.width + square.column; }
constexpr Square square_at(Size size, int index) { return {index / size.width, index % size.width}; }

/// It may be off the board.
constexpr Square beside(Square square, Side side) {
  square.row += side == down ? 1 : side == up ? -1 : 0;
  square.column += side == right ? 1 : side == left ? -1 : 0;
  return square;
}

/// Empty at the border.
constexpr std::optional<Square> neighbour(Size size, Square square, Side side) {
  const Square next = beside(square, side);
  return contains(size, next) ? std::optional(next) : std::nullopt;
}

inline std::vector<Square> all_squares(Size size) { return rectangle({}, {size.height - 1, size.width - 1}); }

inline int rim_sides(const Piece& piece) {
  return static_cast<int>(std::count(piece.begin(), piece.end(), Colour::rim));
}

/// A piece that shows the rim exactly where the square meets the border.
inline Piece rim_pattern(Size size, Square square) {
  Piece pattern{};
  for (const Side side : all_sides) pattern[side] = neighbour(size, square, side) ? Colour{1} : Colour::rim;
  return pattern;
}

/// The `rim_pattern` of the squares that a piece suits as it lies.
inline Piece rim_pattern(Piece piece) {
  for (Colour& colour : piece) colour = std::min(colour, Colour{1});
  return piece;
}

/// The same for all turns of a piece.
inline Piece least_turn(const Piece& piece) {
  return std::min({piece, turned(piece, Turns{1}), turned(piece, Turns{2}), turned(piece, Turns{3})});
}

/// Equal for pieces that look alike, and for no others.
inline Piece look_key(const Puzzle& puzzle, int piece) {
  return puzzle.pieces_turn ? least_turn(puzzle.pieces[piece]) : puzzle.pieces[piece];
}

/// The number of turns of a piece that look different.
inline int different_turns(const Piece& piece) {
  return piece == turned(piece, Turns{1}) ? 1 : piece == turned(piece, Turns{2}) ? 2 : 4;
}

/// The colour that must face this one.
constexpr Colour partner_of(Match match, Colour colour) {
  return match == Match::halves ? other_half(colour) : colour;
}

/// A colour as people write it.
constexpr int signed_colour(Match match, Colour colour) {
  const int number = static_cast<int>(colour);
  return match == Match::halves && number > INT8_MAX ? number - 256 : number;
}

/// Throws InputError, naming the limits.
void check_size(Size size);

}  // namespace edgematch::detail
