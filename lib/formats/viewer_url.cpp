#include "formats/viewer_url.hpp"

#include <map>
#include <set>

#include "edgematch/errors.hpp"
#include "formats/hint_list.hpp"
#include "model/eternity2.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::string_view edges_key = "board_edges=";
/// Says where a block lies. The viewer ignores it.
constexpr std::string_view region_key = "board_region";
constexpr int last_letter = 'w' - 'a';

Colour colour_of(char letter) { return static_cast<Colour>(letter - 'a'); }

/// For each letter, the one of its motif.
std::string_view motifs(std::string_view order) {
  if (order == "jblackwood" || order == "marie") return "abglqejotchmrfkpudinsvw";
  if (order == "jef") return "atojeqlgbupkfrmhcwvsnid";
  if (order.empty()) return "";
  throw InputError("the URL's motifs_order, " + in_quotes(order) + ", is not jblackwood, marie or jef");
}

std::map<std::string_view, std::string_view> parameters_of(std::string_view text) {
  constexpr std::string_view ends = " \t\n\"'<>,";
  constexpr std::size_t longest_url = 1U << 16U;
  const auto at = text.find(edges_key);
  if (text.find(edges_key, at + 1) != std::string_view::npos)
    throw InputError("it holds several boards: give one viewer URL");
  const auto start = text.find_last_of(ends, at) + 1;
  const auto url = text.substr(start, text.find_first_of(ends, at) - start);
  if (url.size() > longest_url)
    throw InputError("the URL is longer than a board within the limit of 26x26 needs");
  std::map<std::string_view, std::string_view> parameters;
  // With ';', "&amp;" from a web page separates too.
  for (const auto item : split(url, "#?&;")) {
    if (const auto equals = item.find('='); equals != std::string_view::npos)
      parameters[item.substr(0, equals)] = item.substr(equals + 1);
  }
  return parameters;
}

std::string percent_encoded(std::string_view text) {
  std::string encoded;
  for (const unsigned char letter : text) {
    const bool plain = is_digit(static_cast<char>(letter)) || is_letter(static_cast<char>(letter)) ||
                       letter == '_' || letter == '-' || letter == '.';
    constexpr std::string_view hex = "0123456789ABCDEF";
    encoded += plain ? std::string(1, static_cast<char>(letter))
                     : std::string{'%', hex[letter >> 4U], hex[letter & 15U]};
  }
  return encoded;
}

struct UrlBoard {
  std::optional<Size> size;
  ColourBoard letters;
  /// From `motifs_order`.
  Renaming motifs = no_renaming();
  std::vector<Square> region{};
};

UrlBoard parse_url(std::string_view text) {
  if (text.find(edges_key) == std::string_view::npos) throw InputError("there is no viewer URL in it");
  auto parameters = parameters_of(text);
  const std::string edges = lower_case(parameters["board_edges"]);
  if (edges.empty() || edges.size() % 4 != 0 ||
      edges.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos) {
    throw InputError("the URL's board_edges must be four letters for each square; was it cut short?");
  }
  UrlBoard board;
  std::ranges::transform(motifs(parameters["motifs_order"]), board.motifs.begin(), colour_of);
  auto& squares = board.letters.squares;
  squares.resize(edges.size() / 4);
  for (std::size_t i = 0; i < edges.size(); ++i) squares[i / 4][i % 4] = colour_of(edges[i]);
  const auto dimension = [&](std::string_view key) {
    return whole_number(parameters[parameters.contains(key) ? key : "puzzle_size"]);
  };
  if (const auto width = dimension("board_w"), height = dimension("board_h"); width && height) {
    board.size = checked_size(*width, *height);
    if (board.size->squares() != std::ssize(squares))
      throw InputError(
          concat("the URL is of a ", to_string(*board.size), " board, but has ", squares.size(), " squares"));
  }
  if (parameters.contains(region_key)) board.region = parse_squares(parameters[region_key]);
  const std::string_view numbers = parameters["board_pieces"];
  for (std::size_t i = 0; numbers.size() == 3 * squares.size() && i < numbers.size(); i += 3)
    board.letters.piece_numbers.push_back(static_cast<int>(whole_number(numbers.substr(i, 3)).value_or(0)));
  return board;
}

/// Puts a block in its place on an empty board.
void widen_to_board(UrlBoard& url, Size size) {
  const Rectangle part = rectangle_around(url.region, size);
  expect_squares(url.letters.squares.size(), part.size);
  const auto widened = [&]<class Item>(const std::vector<Item>& items) {
    std::vector<Item> all(items.empty() ? 0 : size.squares());
    const std::vector<Square> squares = part.squares();
    for (std::size_t i = 0; i < items.size(); ++i) all[index_of(size, squares[i])] = items[i];
    return all;
  };
  url.letters = {widened(url.letters.squares), widened(url.letters.piece_numbers)};
  url.size = size;
}

/// Colours keep their numbers if the viewer allows.
Letters own_letters(const Puzzle& puzzle) {
  std::array<bool, max_colours + 1> used{};
  for (const Piece& piece : puzzle.pieces) {
    for (const Colour colour : piece) used[static_cast<int>(colour)] = true;
  }
  const bool keep = (puzzle.has_rim || !used[0]) &&
                    std::find(used.begin() + last_letter + 1, used.end(), true) == used.end();
  Letters letters{};
  std::size_t next = 1;
  for (std::size_t colour = puzzle.has_rim ? 1 : 0; colour < used.size(); ++colour) {
    if (used[colour]) letters[colour] = static_cast<Colour>(keep ? colour : std::min(next++, max_colours));
  }
  return letters;
}

/// From a URL's letters to colours, by way of its motifs.
Renaming colours_of(const Letters& letters, const Renaming& motifs, bool has_rim) {
  Renaming colours;
  if (has_rim) colours[0] = Colour::rim;
  for (std::size_t letter = 1; letter <= 'z' - 'a'; ++letter) {
    const auto found = std::ranges::find(letters, motifs[letter]) - letters.begin();
    if (found < std::ssize(letters)) colours[letter] = static_cast<Colour>(found);
  }
  return colours;
}

}  // namespace

bool detail::has_viewer_url(std::string_view text) {
  const auto at = text.find(edges_key);
  if (at == std::string_view::npos) return false;
  const auto line = text.substr(0, at).substr(text.rfind('\n', at) + 1);
  const auto before_url = line.substr(0, line.find_last_of(" \t") + 1);
  const bool is_in_comment = line.starts_with('#') || line.starts_with("//") || line.starts_with('%') ||
                             before_url.find('#') != std::string_view::npos ||
                             before_url.find("//") != std::string_view::npos;
  return !is_in_comment || std::ranges::none_of(text_rows(text), [](const Row& row) {
    return is_digit(row.words[0][0]) || row.words[0].starts_with("---/") || names_a_hint(row);
  });
}

MatchedBoard detail::board_of_url(std::string_view text, const Puzzle& puzzle) {
  UrlBoard url = parse_url(text);
  if (!url.region.empty() && url.size != puzzle.size) widen_to_board(url, puzzle.size);
  expect_board_size(url.size.value_or(puzzle.size), puzzle.size);
  expect_squares(url.letters.squares.size(), puzzle.size);
  // `motifs_order` leads to Eternity II's official colours. Other puzzles use it only to choose the pictures.
  const auto with_and_without_motifs = [&](const std::optional<Letters>& letters) {
    std::vector<Renaming> renamings;
    if (letters) renamings.push_back(colours_of(*letters, url.motifs, puzzle.has_rim));
    if (letters && url.motifs != no_renaming())
      renamings.push_back(colours_of(*letters, no_renaming(), puzzle.has_rim));
    return renamings;
  };
  return match_in_any_numbering(puzzle, url.letters, with_and_without_motifs(own_letters(puzzle)),
                                with_and_without_motifs(official_colours(puzzle)));
}

RawPuzzle detail::pieces_of_url(std::string_view text) {
  const UrlBoard url = parse_url(text);
  const auto& [squares, numbers] = url.letters;
  if (squares.size() > 1 && std::ranges::count(squares, Piece{}) > 0)
    throw InputError("the board has empty squares, so it does not give all the pieces");
  const std::set different(numbers.begin(), numbers.end());
  const bool is_numbered = different.size() == squares.size() && *different.begin() == 1 &&
                           *different.rbegin() == std::ssize(squares);
  RawPuzzle raw{
      .format = PuzzleFormat::url, .size = url.size, .pieces = std::vector<RawPiece>(squares.size())};
  for (std::size_t square = 0; square < squares.size(); ++square) {
    std::ranges::transform(
        squares[square], raw.pieces[is_numbered ? numbers[square] - 1 : square].begin(), [&](Colour letter) {
          return std::to_string(static_cast<int>(url.motifs[static_cast<int>(letter)].value_or(letter)));
        });
  }
  return raw;
}

UrlWriter::UrlWriter(const Puzzle& puzzle, Size board, Rectangle part)
    : puzzle_(puzzle),
      letters_(official_colours(puzzle).value_or(own_letters(puzzle))),
      squares_(part.size.squares() == 0 ? std::vector<Square>{} : part.squares()),
      start_(concat("https://e2.bucas.name/#puzzle=edgematch",
                    puzzle.name.empty() ? "" : "_" + percent_encoded(puzzle.name.substr(0, 64)),
                    "&board_w=", part.size.width, "&board_h=", part.size.height, "&", edges_key)),
      end_(part.size == board ? "" : concat("&", region_key, "=", part.name())) {}

std::optional<std::string> UrlWriter::url_of(const Board& board) const {
  // The viewer would show each join of two halves as a mismatch.
  if (puzzle_.match == Match::halves) return std::nullopt;
  std::string url = start_;
  std::string numbers;
  for (const Square square : squares_) {
    const Board::Cell& cell = board[square];
    for (const Colour colour : cell ? puzzle_.shown(*cell) : Piece{}) {
      const int letter = cell ? static_cast<int>(letters_[static_cast<int>(colour)]) : 0;
      if (letter > last_letter) return std::nullopt;
      url += static_cast<char>('a' + letter);
    }
    numbers.append(std::to_string(1000 + (cell ? static_cast<int>(cell->piece) : 0)), 1);
  }
  if (puzzle_.pieces.size() < 1000) url.append("&board_pieces=").append(numbers);
  return url += end_;
}

std::optional<std::string> viewer_url(const Puzzle& puzzle, const Board& board) {
  return UrlWriter(puzzle, board.size(), {{}, board.size()}).url_of(board);
}

}  // namespace edgematch
