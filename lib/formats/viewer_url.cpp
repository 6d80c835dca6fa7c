#include "formats/viewer_url.hpp"

#include <map>

#include "edgematch/errors.hpp"
#include "formats/hint_list.hpp"
#include "model/grid.hpp"
#include "model/text.hpp"

namespace edgematch {
namespace {

using namespace detail;

constexpr std::string_view edges_key = "board_edges=";
constexpr std::uint64_t last_letter = 'w' - 'a';

std::string_view renaming(std::string_view order) {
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

UrlBoard detail::parse_viewer_url(std::string_view text) {
  if (text.find(edges_key) == std::string_view::npos) throw InputError("there is no viewer URL in it");
  auto parameters = parameters_of(text);
  const std::string edges = lower_case(parameters["board_edges"]);
  if (edges.empty() || edges.size() % 4 != 0 ||
      edges.find_first_not_of("abcdefghijklmnopqrstuvwxyz") != std::string::npos) {
    throw InputError("the URL's board_edges must be four letters for each square; was it cut short?");
  }
  UrlBoard board;
  const std::string_view names = renaming(parameters["motifs_order"]);
  board.letters.resize(edges.size() / 4);
  board.renamed.resize(edges.size() / 4);
  for (std::size_t i = 0; i < edges.size(); ++i) {
    const auto letter = board.letters[i / 4][i % 4] = edges[i] - 'a';
    board.renamed[i / 4][i % 4] = letter < names.size() ? names[letter] - 'a' : letter;
  }
  const auto dimension = [&](std::string_view key) {
    return whole_number(parameters[parameters.contains(key) ? key : "puzzle_size"]);
  };
  if (const auto width = dimension("board_w"), height = dimension("board_h"); width && height) {
    board.size = checked_size(*width, *height);
    if (board.size->squares() != std::ssize(board.letters)) {
      throw InputError(concat("the URL is of a ", to_string(*board.size), " board, but has ",
                              board.letters.size(), " squares"));
    }
  }
  const std::string_view numbers = parameters["board_pieces"];
  for (std::size_t i = 0; numbers.size() == 3 * board.letters.size() && i < numbers.size(); i += 3) {
    board.piece_numbers.push_back(static_cast<int>(whole_number(numbers.substr(i, 3)).value_or(0)));
  }
  return board;
}

std::array<std::uint64_t, max_colours + 1> detail::viewer_letters(const Puzzle& puzzle) {
  std::array<bool, max_colours + 1> used{};
  for (const Piece& piece : puzzle.pieces) {
    for (const Colour colour : piece) used[static_cast<int>(colour)] = true;
  }
  const bool keep = (puzzle.has_rim || !used[0]) &&
                    std::find(used.begin() + last_letter + 1, used.end(), true) == used.end();
  std::array<std::uint64_t, max_colours + 1> letters{};
  std::uint64_t next = 1;
  for (std::size_t colour = puzzle.has_rim ? 1 : 0; colour < used.size(); ++colour) {
    if (used[colour]) letters[colour] = keep ? colour : next++;
  }
  return letters;
}

std::optional<std::string> viewer_url(const Puzzle& puzzle, const Board& board) {
  const auto letters = viewer_letters(puzzle);
  std::string edges;
  std::string numbers;
  for (const auto& cell : board.cells()) {
    for (const Side side : all_sides) {
      const std::uint64_t letter = cell ? letters[static_cast<int>(puzzle.shown(*cell)[side])] : 0;
      if (letter > last_letter) return std::nullopt;
      edges += static_cast<char>('a' + letter);
    }
    numbers += std::to_string(1000 + (cell ? static_cast<int>(cell->piece) : 0)).substr(1);
  }
  return "https://e2.bucas.name/#puzzle=edgematch" +
         (puzzle.name.empty() ? "" : "_" + percent_encoded(puzzle.name.substr(0, 64))) +
         "&board_w=" + std::to_string(board.size().width) +
         "&board_h=" + std::to_string(board.size().height) + "&board_edges=" + edges +
         (puzzle.pieces.size() < 1000 ? "&board_pieces=" + numbers : "");
}

}  // namespace edgematch
