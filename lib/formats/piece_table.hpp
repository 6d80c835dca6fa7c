#pragma once

// Tables of pieces. A layout says how to read one; `parse_piece_table` finds the layout.
#include "formats/raw_puzzle.hpp"
#include "formats/table.hpp"

namespace edgematch::detail {

struct PieceLayout {
  PuzzleFormat format;
  Columns columns;
  /// Whether nothing but a closing rim could show that the skipped fields are no colours.
  bool skips_by_guess = false;
};

/// Those that suit the table's width and the options, the plainest first.
std::vector<PieceLayout> piece_layouts(const TextTable& table, const ReadOptions& options);

/// The pieces and their hints, without size or rules.
RawPuzzle read_pieces(const std::vector<Row>& records, const PieceLayout& layout);
/// Hints for the pieces that are followed by `@`.
void add_pins(const TextTable& table, const std::vector<Row>& records, RawPuzzle& raw);

/// The numbers above the pieces; failing those, a width and a height from settings such as `W = 4`.
std::vector<std::uint64_t> header_numbers(const TextTable& table);
/// Two adjacent numbers whose product is `squares`, or a lone one whose square is.
std::optional<Size> size_among(std::vector<std::uint64_t> numbers, std::size_t squares);

/// Tries every layout, rim and rule that the options leave open, and keeps the best proven.
RawPuzzle parse_piece_table(std::string_view text, const ReadOptions& options);

}  // namespace edgematch::detail
