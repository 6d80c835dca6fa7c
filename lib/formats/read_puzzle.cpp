// Reading a puzzle has two steps. The reader of its format says what the file holds, as a RawPuzzle. Then the
// size is worked out, the colours are numbered, and the result is checked, in the same way for every format.
#include <map>
#include <set>

#include "formats/rows.hpp"
#include "formats/text_file.hpp"
#include "formats/viewer_url.hpp"
#include "model/fillable.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

RawPuzzle pieces_of_url(std::string_view text) {
  const UrlBoard board = parse_viewer_url(text);
  if (board.renamed.size() > 1 && std::count(board.renamed.begin(), board.renamed.end(), RawPiece{}) > 0) {
    throw InputError("the board has empty squares, so it does not give all the pieces");
  }
  RawPuzzle raw{.format = PuzzleFormat::url, .size = board.size, .pieces = board.renamed};
  const std::set numbers(board.piece_numbers.begin(), board.piece_numbers.end());
  if (numbers.size() == raw.pieces.size() && *numbers.begin() == 1 &&
      *numbers.rbegin() == std::ssize(numbers)) {
    for (std::size_t square = 0; square < raw.pieces.size(); ++square)
      raw.pieces[board.piece_numbers[square] - 1] = board.renamed[square];
  }
  return raw;
}

RawPuzzle parse_any(const std::string& text, const ReadOptions& options) {
  const auto allows = [&](PuzzleFormat format) { return !options.format || options.format == format; };
  const std::string json = json_part(text);
  const bool lists_pieces = lower_case(json).find("\"pieces\"") != std::string::npos;
  if (options.format == PuzzleFormat::url ||
      (allows(PuzzleFormat::url) && !lists_pieces && has_viewer_url(text)))
    return pieces_of_url(text);
  if (allows(PuzzleFormat::json) && !json.empty()) return parse_puzzle_json(json);
  if (options.format == PuzzleFormat::json || trimmed(text).starts_with('[')) {
    throw InputError(R"(a JSON puzzle is an object, with "width", "height" and "pieces")");
  }
  return parse_piece_table(text, options);
}

/// The rim has 2 * (width + height) sides. Width is taken as the longer.
Size inferred_size(const std::vector<RawPiece>& pieces) {
  const auto count = std::ssize(pieces);
  std::ptrdiff_t rim = 0;
  for (const RawPiece& piece : pieces) rim += std::count(piece.begin(), piece.end(), 0);
  for (std::ptrdiff_t height = 1; height * height <= count; ++height) {
    // A square with the wrong rim is refused later, with a better reason.
    if (count % height == 0 && (2 * (height + count / height) == rim || height * height == count))
      return checked_size(count / height, height);
  }
  throw InputError(concat("no rectangle has ", count, " pieces and ", rim,
                          " rim sides: is a piece missing or mistyped? If not, give --size"));
}

/// Colours keep their numbers if those fit in a byte. Otherwise they are numbered in order.
std::map<std::uint64_t, Colour> colour_numbers(const std::vector<RawPiece>& pieces) {
  std::map<std::uint64_t, Colour> numbers{{0, Colour::rim}};
  for (const RawPiece& piece : pieces) {
    for (const std::uint64_t colour : piece) numbers[colour] = static_cast<Colour>(colour);
  }
  if (numbers.size() > max_colours + 1)
    throw InputError(concat(numbers.size() - 1, " colours are more than the limit of ", max_colours));
  if (numbers.rbegin()->first > max_colours) {
    int next = 0;
    for (auto& [written, colour] : numbers) colour = static_cast<Colour>(next++);
  }
  return numbers;
}

std::string_view described(PuzzleFormat format) {
  if (format == PuzzleFormat::tetravex) return "north, west, east, south";
  if (format == PuzzleFormat::julia) return "down, left, up, right";
  return side_order(format) == side_order(PuzzleFormat::nswe) ? "north, south, west, east"
                                                              : "up, right, down, left";
}

PuzzleReading finish(const RawPuzzle& raw, const ReadOptions& options) {
  if (raw.pieces.empty()) throw InputError("there are no pieces in it");
  if (raw.pieces.size() > max_pieces)
    throw InputError(concat(raw.pieces.size(), " pieces are more than the limit of 1,024"));
  const auto numbers = colour_numbers(raw.pieces);
  Puzzle puzzle{.size = options.size ? *options.size
                        : raw.size   ? *raw.size
                                     : inferred_size(raw.pieces),
                .hints = raw.hints,
                .pieces_turn = raw.pieces_turn,
                .name = raw.name};
  for (const RawPiece& piece : raw.pieces) {
    puzzle.pieces.push_back(
        {numbers.at(piece[up]), numbers.at(piece[right]), numbers.at(piece[down]), numbers.at(piece[left])});
  }
  puzzle.has_rim = raw.has_rim.value_or(std::any_of(puzzle.pieces.begin(), puzzle.pieces.end(), rim_sides));
  std::stable_sort(puzzle.hints.begin(), puzzle.hints.end(),
                   [](const Hint& a, const Hint& b) { return a.square < b.square; });
  check_puzzle(puzzle);
  if (options.must_be_fillable) {
    std::array<std::uint64_t, max_colours + 1> as_written{};
    for (const auto& [written, colour] : numbers) as_written[static_cast<int>(colour)] = written;
    check_fillable(puzzle, as_written);
  }
  std::string description = concat(
      "format ", to_string(raw.format), " (sides ", described(raw.format), "): ", to_string(puzzle.size),
      options.size || raw.size ? "" : " by its rim", ", ", puzzle.pieces.size(), " pieces");
  if (raw.last_title_line > 0)
    description += concat(" below a title that ends on line ", raw.last_title_line);
  if (!puzzle.has_rim) description += ", no rim";
  if (!puzzle.pieces_turn) description += ", no turning";
  if (numbers.rbegin()->first > max_colours) description += ", colours renumbered in order";
  return {std::move(puzzle), raw.format, std::move(description)};
}

}  // namespace

Size detail::checked_size(std::uint64_t width, std::uint64_t height) {
  const auto narrow = [](std::uint64_t value) {
    return static_cast<int>(std::min<std::uint64_t>(value, INT32_MAX));
  };
  const Size size{narrow(width), narrow(height)};
  check_size(size);
  return size;
}

PuzzleReading parse_puzzle(std::string_view bytes, const ReadOptions& options, std::string_view source) {
  if (options.size) check_size(*options.size);
  return with_source(source, [&] { return finish(parse_any(decoded_text(bytes), options), options); });
}

PuzzleReading read_puzzle(const std::filesystem::path& file, const ReadOptions& options) {
  return parse_puzzle(read_bytes(file), options, source_name(file));
}

Puzzle load_puzzle(const std::filesystem::path& file, const ReadOptions& options) {
  return read_puzzle(file, options).puzzle;
}

}  // namespace edgematch
