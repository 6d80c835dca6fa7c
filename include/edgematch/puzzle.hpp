#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "edgematch/export.hpp"

namespace edgematch {

inline constexpr int max_board_side = 26;
inline constexpr std::size_t max_pieces = 1024;
inline constexpr std::size_t max_colours = 255;
inline constexpr std::size_t max_file_bytes = std::size_t{16} << 20U;
/// For a file of starts or of weights.
inline constexpr std::size_t max_list_bytes = std::size_t{1} << 30U;

/// The pattern on one side of a piece.
enum class Colour : std::uint8_t { rim = 0 };
/// A piece's place in its puzzle, from 1.
enum class PieceNumber : std::uint16_t {};
/// Clockwise quarter turns, 0 to 3.
enum class Turns : std::uint8_t {};
/// Starts a random sequence, the same on every platform.
enum class Seed : std::uint64_t {};

/// Four colours: up, right, down, left.
using Piece = std::array<Colour, 4>;

/// How `piece` looks once turned.
[[nodiscard]] EDGEMATCH_API Piece turned(const Piece& piece, Turns turns);

struct Size {
  int width = 0;
  int height = 0;

  [[nodiscard]] int squares() const { return width * height; }
  friend bool operator==(const Size&, const Size&) = default;
};

/// Counted from 0 at the top left: I8 is `{.row = 8, .column = 7}`.
struct Square {
  int row = 0;
  int column = 0;

  friend auto operator<=>(const Square&, const Square&) = default;  // NOLINT(modernize-use-nullptr)
};

struct Placement {
  PieceNumber piece{};
  Turns turns{};

  friend auto operator<=>(const Placement&, const Placement&) = default;  // NOLINT(modernize-use-nullptr)
};

struct Hint {
  Square square{};
  Placement placement{};

  friend bool operator==(const Hint&, const Hint&) = default;
};

/// Limits the turned pieces that some squares may hold. An empty square breaks no rule.
struct Rule {
  enum class Kind {
    allow,   ///< the squares take only the `placements`
    forbid,  ///< they take none of the `placements`
    side,    ///< they show one of the `colours` on their `side`
    hint,    ///< as `allow`, for one square and the turns of one piece, which no other square may take
  };
  enum class Side { up, right, down, left };

  Kind kind = Kind::allow;
  std::vector<Square> squares{};
  std::vector<Placement> placements{};
  Side side = Side::up;
  std::vector<Colour> colours{};

  friend bool operator==(const Rule&, const Rule&) = default;
};

/// Which colours join.
enum class Match {
  same,    ///< each colour joins itself
  halves,  ///< each joins its `other_half`, as a head joins a tail
};

/// Halves are signed bytes, so 2 joins -2, which is `Colour{254}`. Colour 0 joins itself.
[[nodiscard]] constexpr Colour other_half(Colour colour) {
  return static_cast<Colour>(-static_cast<int>(colour));
}

struct EDGEMATCH_API Puzzle {
  Size size{};
  std::vector<Piece> pieces{};
  std::vector<Hint> hints{};
  /// If false, any colour may face outwards and colour 0 is like the others.
  bool has_rim = true;
  /// If false, pieces keep the direction that they are listed in.
  bool pieces_turn = true;
  std::string name{};
  /// Each piece's id in its file, unless those are just 1, 2, 3 and so on. A number that is not its piece's
  /// id could mean either, so searches refuse it as a hint or an excluded piece, and readers in a board.
  /// Clear this to say that numbers are places in `pieces`.
  std::vector<std::uint64_t> ids{};
  /// All must hold.
  std::vector<Rule> rules{};
  Match match = Match::same;

  /// The colours that a placement shows. Throws InputError if there is no such piece.
  [[nodiscard]] Piece shown(Placement placement) const;
  friend bool operator==(const Puzzle&, const Puzzle&) = default;
};

/// A grid of squares, each empty or holding a turned piece.
class EDGEMATCH_API Board {
 public:
  using Cell = std::optional<Placement>;

  Board() = default;
  /// An empty board. Throws InputError if the size is beyond the limits.
  explicit Board(Size size);

  [[nodiscard]] Size size() const { return size_; }
  /// Throws InputError if the square is off the board.
  [[nodiscard]] const Cell& operator[](Square square) const;
  Cell& operator[](Square square);
  /// Row by row from the top left.
  [[nodiscard]] const std::vector<Cell>& cells() const { return cells_; }
  /// The filled squares.
  [[nodiscard]] std::vector<Hint> as_hints() const;

  friend bool operator==(const Board&, const Board&) = default;

 private:
  Size size_;
  std::vector<Cell> cells_;
};

/// What to search: every Puzzle converts to the problem of filling its whole board.
struct EDGEMATCH_API Problem {
  Problem() = default;
  Problem(Puzzle whole);  // NOLINT(google-explicit-constructor)

  Puzzle puzzle;
  /// The squares to fill. Empty means the whole board.
  std::vector<Square> region;
  /// Pieces that the search may not use.
  std::vector<PieceNumber> excluded;
};

/// The squares of the rectangle with these opposite corners, row by row.
[[nodiscard]] EDGEMATCH_API std::vector<Square> rectangle(Square corner, Square opposite);

/// The part of a board in the smallest rectangle that holds these squares. With none, it is the whole board.
[[nodiscard]] EDGEMATCH_API Board crop_to_region(const Board& board, const std::vector<Square>& region);

/// For a puzzle without `has_rim`: the rules by which all its outer sides show one colour. That colour may
/// also meet inside, as in MacMahon's squares.
[[nodiscard]] EDGEMATCH_API std::vector<Rule> rim_rules(Size size, Colour rim);

/// Throws InputError if the puzzle is beyond the limits, a rule names what it does not have, or its hints
/// contradict each other, the rim or a rule.
EDGEMATCH_API void check_puzzle(const Puzzle& puzzle);
/// Throws InputError if there is no such piece, or if `Puzzle::ids` makes the number ambiguous.
EDGEMATCH_API void check_piece_number(const Puzzle& puzzle, PieceNumber piece);
/// Throws InputError, with the reason, if counting pieces and colours shows that the board cannot be filled.
EDGEMATCH_API void check_fillable(const Puzzle& puzzle);

// The notation: I8, 139/2, I8=139/2, A1:C3 and 16x16. The parsers throw InputError.
[[nodiscard]] EDGEMATCH_API std::string to_string(Square square);
[[nodiscard]] EDGEMATCH_API std::string to_string(Placement placement);
[[nodiscard]] EDGEMATCH_API std::string to_string(Size size);
[[nodiscard]] EDGEMATCH_API Square parse_square(std::string_view text);
[[nodiscard]] EDGEMATCH_API Placement parse_placement(std::string_view text);
[[nodiscard]] EDGEMATCH_API Hint parse_hint(std::string_view text);
/// Squares and rectangles, separated by commas or blanks, in the order written. A rectangle goes row by
/// row from its first corner to its second, so B4:B1 runs leftwards.
[[nodiscard]] EDGEMATCH_API std::vector<Square> parse_squares(std::string_view text);
[[nodiscard]] EDGEMATCH_API Size parse_size(std::string_view text);
/// Reads `allow A2:A15=5-40,139/2`, `forbid B2=7`, `side C1:C16.down=6,9` or `hint B2=139`. Colours are
/// numbers, or else these names of the colours from 0 on, as `PuzzleReading` has them.
[[nodiscard]] EDGEMATCH_API Rule parse_rule(std::string_view text,
                                            const std::vector<std::string>& colour_names = {});
/// The same for all spellings of a rule. Halves are shown with their signs.
[[nodiscard]] EDGEMATCH_API std::string to_string(const Rule& rule, Match match = Match::same);

}  // namespace edgematch
