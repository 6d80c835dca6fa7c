#pragma once

#include "edgematch/formats.hpp"
#include "formats/rows.hpp"
#include "model/fillable.hpp"

namespace edgematch::detail {

/// Up, right, down, left, as the file names them.
using RawPiece = std::array<std::string, 4>;

/// What a file says, before colours are fitted into a byte and anything is checked.
struct RawPuzzle {
  PuzzleFormat format = PuzzleFormat::json;
  std::optional<Size> size{};
  std::vector<RawPiece> pieces{};
  std::vector<Hint> hints{};
  /// A colour, or `no_rim`. If empty, it is 0 if any side is.
  std::optional<std::string> rim{};
  /// Empty only if nothing says, in which case pieces with a rim turn.
  std::optional<bool> pieces_turn{};
  std::string name{};
  /// Empty if it is the format's own layout.
  std::optional<Columns> columns{};
  /// The lines up to this one were taken for a title. 0 if none was.
  std::size_t last_title_line = 0;
  std::vector<std::string> warnings{};
  /// As in Puzzle.
  std::vector<std::uint64_t> ids{};
  /// If the order of the sides or the rim was detected, the options that would settle both.
  std::string confirmation{};
  /// As `parse_rule` reads them.
  std::vector<std::string> rules{};
  std::optional<Match> match{};
};

/// The same for all spellings of a number, such as 7, 07 and 7.0.
std::string colour_name(std::string_view word);
RawPiece sides_in(const Row& record, const Columns& columns);
std::size_t sides_showing(const std::vector<RawPiece>& pieces, const std::string& colour);

struct NumberedPieces {
  std::vector<Piece> pieces;
  ColourNames names;
  bool is_renumbered = false;
};

/// The rim becomes 0. The other colours keep their numbers if they can, or else are numbered in order.
NumberedPieces numbered(const std::vector<RawPiece>& pieces, const std::string& rim);

/// Throws InputError if it is beyond the limits.
Size checked_size(std::uint64_t width, std::uint64_t height);
/// Throws InputError unless a board of this size suits the puzzle.
void expect_board_size(Size board, Size puzzle);
void expect_squares(std::size_t count, Size puzzle);
void check_piece_count(std::size_t count);
/// The size that the file gives, or else the one that the rim shows. Throws InputError.
Size size_of(const RawPuzzle& raw, bool rim_inside = false);

}  // namespace edgematch::detail
