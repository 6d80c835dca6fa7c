#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/export.hpp"
#include "edgematch/guidance.hpp"
#include "edgematch/puzzle.hpp"

namespace edgematch {

enum class PuzzleFormat {
  json,      ///< the community's JSON, and our own
  brendan,   ///< width and height, then a piece a line: up, right, down, left
  cyclic,    ///< the same without the header
  nswe,      ///< no header; north, south, west, east
  julia,     ///< Eternity2Puzzles.jl: optional rows and columns; down, left, up, right
  inf6102,   ///< the side of the board; north, south, west, east
  csv,       ///< the community's CSV, with binary colours and hints
  editor,    ///< Eternity II Editor: a board row a line
  tetravex,  ///< four digits a line: north, west, east, south
  url,       ///< the pieces of a full board in a viewer URL
};

enum class BoardFormat {
  tokens,   ///< piece/turns, row by row
  url,      ///< for e2.bucas.name
  json,     ///< the community's board JSON
  brendan,  ///< width and height, then x, y from the bottom, and turns for each piece
  editor,   ///< the colours as placed, a board row a line
};

[[nodiscard]] EDGEMATCH_API std::string_view to_string(PuzzleFormat format);
[[nodiscard]] EDGEMATCH_API std::string_view to_string(BoardFormat format);
[[nodiscard]] EDGEMATCH_API PuzzleFormat parse_puzzle_format(std::string_view name);
[[nodiscard]] EDGEMATCH_API BoardFormat parse_board_format(std::string_view name);

/// What a field of a table holds. Those that end in 0 count from 0, the others from 1.
enum class Column {
  skipped,
  id,  ///< a piece's number in a list of pieces
  up,
  right,
  down,
  left,
  piece,
  piece0,
  square,  ///< a name such as I8, or a number, row by row
  square0,
  row,
  row0,
  column,
  column0,
  turns,
  turns_ccw,
};

/// The layout of a table: the fields of one piece or square. A line may hold several.
struct Columns {
  std::vector<Column> fields{};
  /// Whether a board's rows count from the bottom.
  bool rows_up = false;

  friend bool operator==(const Columns&, const Columns&) = default;
};

/// Such as `id,up,right,down,left,-` or `piece0,column0,row0,turns-ccw,rows-up`. Throws InputError.
[[nodiscard]] EDGEMATCH_API Columns parse_columns(std::string_view text);
[[nodiscard]] EDGEMATCH_API std::string to_string(const Columns& columns);

/// For `ReadOptions::rim`.
inline constexpr const char* no_rim = "none";

[[nodiscard]] EDGEMATCH_API Match parse_match(std::string_view name);
[[nodiscard]] EDGEMATCH_API std::string_view to_string(Match match);

/// What is left empty is detected. Where the file does not decide, the error names the option that does.
struct ReadOptions {
  std::optional<PuzzleFormat> format{};
  /// For files that give none. It replaces the size in one that does.
  std::optional<Size> size{};
  /// Refuses pieces that `check_fillable` rejects.
  bool must_be_fillable = true;
  std::optional<Columns> columns{};
  /// The rim's colour as the file writes it, or `no_rim`.
  std::optional<std::string> rim{};
  std::optional<bool> pieces_turn{};
  /// Hears of a field that is skipped, of ids that are not kept, and of pieces that seem misread but are
  /// taken because `must_be_fillable` is false.
  std::function<void(const std::string&)> on_warning{};
  /// Needed if some colours look like the halves of others, as `A` and `a`, or 2 and -2.
  std::optional<Match> match{};
  /// Leaves `Puzzle::ids` empty, so that a piece's number always means its place.
  bool renumber = false;
  /// The rim's colour may also meet inside the board. The puzzle then has `rim_rules` in place of a rim.
  bool rim_inside = false;
};

struct BoardReadOptions {
  /// For a table of bare numbers. Detected if empty.
  std::optional<Columns> columns{};
  /// Hears of a detected layout, and of colours or turns that were renumbered.
  std::function<void(const std::string&)> on_note{};
  /// Tokens that do not say where they lie may also be just those of the rectangle around these squares.
  std::vector<Square> region{};
};

struct PuzzleReading {
  Puzzle puzzle{};
  PuzzleFormat format = PuzzleFormat::json;
  /// How the file was understood, in words. It leaves out the hints, which callers often change.
  std::string description{};
  /// What the file calls each colour, by its number in the puzzle.
  std::vector<std::string> colour_names{};
};

// The readers throw InputError, with the file, the line and the cause. The path `-` is standard input.

[[nodiscard]] EDGEMATCH_API Puzzle load_puzzle(const std::filesystem::path& file,
                                               const ReadOptions& options = {});
[[nodiscard]] EDGEMATCH_API PuzzleReading read_puzzle(const std::filesystem::path& file,
                                                      const ReadOptions& options = {});
/// `source` names the text in messages.
[[nodiscard]] EDGEMATCH_API PuzzleReading parse_puzzle(std::string_view bytes,
                                                       const ReadOptions& options = {},
                                                       std::string_view source = "puzzle");

/// A board that gives only colours is matched to the puzzle's pieces, under any numbering of the colours.
/// Where no piece has a square's colours, the square gets piece number 0, which `verify` reports. If most
/// squares are like that, the board is refused. So is one without turns, unless only one way to turn its
/// pieces makes it match. A ledger, or the JSON of a result, stands for its best board.
[[nodiscard]] EDGEMATCH_API Board load_board(const std::filesystem::path& file, const Puzzle& puzzle,
                                             const BoardReadOptions& options = {});
[[nodiscard]] EDGEMATCH_API Board parse_board(std::string_view bytes, const Puzzle& puzzle,
                                              std::string_view source = "board",
                                              const BoardReadOptions& options = {});

/// Boards, one to a line, up to `max_starts`. A ledger or the JSON of a result gives its best board alone.
[[nodiscard]] EDGEMATCH_API std::vector<Board> load_boards(const std::filesystem::path& file,
                                                           const Puzzle& puzzle,
                                                           const BoardReadOptions& options = {});

/// A CSV file with the columns `square,piece,turns,weight`. `*` is any, and a square may be a rectangle.
/// Every row that fits a move adds its weight.
[[nodiscard]] EDGEMATCH_API Weights load_weights(const std::filesystem::path& file, const Puzzle& puzzle);
[[nodiscard]] EDGEMATCH_API Weights parse_weights(std::string_view bytes, const Puzzle& puzzle,
                                                  std::string_view source = "weights");
/// A row for each weight that is not 0.
[[nodiscard]] EDGEMATCH_API std::string format_weights(const Weights& weights);

/// Throws InputError if the format cannot hold the puzzle, its hints included.
[[nodiscard]] EDGEMATCH_API std::string format_puzzle(const Puzzle& puzzle,
                                                      PuzzleFormat format = PuzzleFormat::json);
[[nodiscard]] EDGEMATCH_API std::string format_board(const Puzzle& puzzle, const Board& board,
                                                     BoardFormat format = BoardFormat::tokens);

/// Empty if the viewer cannot show the board: it has letters for 22 colours and the rim, and no halves.
/// Eternity II gets its real motifs, however its colours are numbered.
[[nodiscard]] EDGEMATCH_API std::optional<std::string> viewer_url(const Puzzle& puzzle, const Board& board);

/// At most 16 MiB, as UTF-8 with plain line ends, whether it was saved as that or as UTF-16.
[[nodiscard]] EDGEMATCH_API std::string read_text_file(const std::filesystem::path& file);
/// Replaces the file in one step, once the text is on disk, so that a failure or a crash leaves the old one.
/// Throws StorageError.
EDGEMATCH_API void write_text_file(const std::filesystem::path& file, std::string_view text);

}  // namespace edgematch
