#pragma once

// Tables of pieces. A layout says how to read one; `read_piece_table` finds the layout.
#include "formats/raw_puzzle.hpp"
#include "formats/table.hpp"

namespace edgematch::detail {

struct PieceLayout {
  PuzzleFormat format;
  Columns columns;
  /// Whether nothing but a closing rim could show that the skipped fields are no colours.
  bool skips_by_guess = false;
  /// Whether the user or the file named the fields.
  bool is_named = false;
  /// A skipped field that looks like an id. It makes piece numbers ambiguous, but does not order the pieces.
  std::optional<std::size_t> likely_id{};
};

/// Those that suit the table's width and the options, the plainest first.
std::vector<PieceLayout> piece_layouts(const TextTable& table, const ReadOptions& options);

/// The pieces with their ids and hints, without size or rules.
RawPuzzle read_pieces(const std::vector<Row>& records, const PieceLayout& layout);
/// The skipped fields that hold numbers other than ids, and so may say where a piece lies.
std::size_t skipped_numbers(const std::vector<Row>& records, const PieceLayout& layout);
/// Hints for the pieces that are followed by `@`.
void add_pins(const TextTable& table, const std::vector<Row>& records, RawPuzzle& raw);

/// The numbers above the pieces; failing those, a width and a height from settings such as `W = 4`.
std::vector<std::uint64_t> header_numbers(const TextTable& table);
/// Two adjacent numbers whose product is `squares`, or a lone one whose square is.
std::optional<Size> size_among(std::vector<std::uint64_t> numbers, std::size_t squares);

/// Tries every layout, rim and rule that the options leave open, and keeps the best proven. `tables` are the
/// ways to cut up one file.
RawPuzzle read_piece_table(const std::vector<TextTable>& tables, const ReadOptions& options);

}  // namespace edgematch::detail
