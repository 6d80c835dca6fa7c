#pragma once

#include <array>
#include <cstdint>

#include "edgematch/formats.hpp"

namespace edgematch::detail {

/// Up, right, down, left, as the file numbers them.
using RawPiece = std::array<std::uint64_t, 4>;

/// What a file says, before colours are fitted into a byte and anything is checked.
struct RawPuzzle {
  PuzzleFormat format = PuzzleFormat::json;
  std::optional<Size> size{};
  std::vector<RawPiece> pieces{};
  std::vector<Hint> hints{};
  /// If empty, the puzzle has a rim if any side is 0.
  std::optional<bool> has_rim{};
  bool pieces_turn = true;
  std::string name{};
  /// The lines up to this one were taken for a title. 0 if none was.
  std::size_t last_title_line = 0;
};

/// Throws InputError if it is beyond the limits.
Size checked_size(std::uint64_t width, std::uint64_t height);

/// The formats that are tables of numbers.
RawPuzzle parse_piece_table(std::string_view text, const ReadOptions& options);
RawPuzzle parse_puzzle_json(const std::string& text);
std::string puzzle_json(const Puzzle& puzzle);

/// The moves of a board JSON, row by row; -1 is empty.
std::vector<std::int64_t> parse_board_json(const std::string& text, Size size);
std::string board_json(const Puzzle& puzzle, const Board& board);

/// For each of up, right, down and left, its place on a line of this format.
std::array<int, 4> side_order(PuzzleFormat format);

}  // namespace edgematch::detail
