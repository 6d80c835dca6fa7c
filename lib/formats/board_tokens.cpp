#include "formats/board_tokens.hpp"

#include "formats/board_words.hpp"
#include "formats/raw_puzzle.hpp"
#include "model/compass.hpp"
#include "model/grid.hpp"
#include "model/rectangle.hpp"
#include "model/text.hpp"

namespace edgematch::detail {
namespace {

/// The squares that a line's comment names, if it is one rectangle with a square for each of the line's
/// words.
std::vector<Square> place_of_block(std::string_view line, std::size_t words) {
  const auto comment = trimmed(line.substr(std::min(line.find('#'), line.size() - 1) + 1));
  const auto colon = comment.find(':');
  if (colon == std::string_view::npos || !is_square(comment.substr(0, colon)) ||
      !is_square(comment.substr(colon + 1)))
    return {};
  std::vector<Square> squares = parse_squares(comment);
  return squares.size() == words ? squares : std::vector<Square>{};
}

/// The square of each token. Empty unless every row is a block.
std::vector<Square> places_of_blocks(std::string_view text, const std::vector<Row>& rows) {
  std::vector<Square> places;
  std::size_t number = 0;
  for (const Row& row : rows) {
    std::string_view line;
    for (; number < row.line; ++number) line = take_line(text);
    const std::vector<Square> block = place_of_block(line, row.size());
    if (block.empty()) return {};
    if (std::ranges::find_first_of(block, places) != block.end())
      throw LineError(row.line, "this is a second block for the same squares: give one line of the list");
    places.insert(places.end(), block.begin(), block.end());
  }
  return places;
}

std::vector<Square> places_in_rectangle(const std::vector<Row>& rows, Size size,
                                        const std::vector<Square>& region) {
  std::size_t count = 0;
  for (const Row& row : rows) count += row.size();
  Rectangle part = rectangle_around(region, size);
  if (std::cmp_not_equal(count, part.size.squares())) part = {{}, size};
  for (const Row& row : rows) {
    if (std::ssize(rows) > 1 && row.size() > 1 && std::ssize(row.words) != part.size.width) {
      throw LineError(row.line, concat("a row of the ", to_string(part.size), " board has ", part.size.width,
                                       " squares, but this line has ", row.size()));
    }
  }
  try {
    expect_squares(count, part.size);
  } catch (const InputError& error) {
    if (rows.size() > 1 || std::cmp_greater(count, size.squares())) throw;
    throw InputError(
        concat(error.what(), ". If it is a block, end its line with its place, such as # E5:F6"));
  }
  return part.squares();
}

}  // namespace

bool is_empty_token(std::string_view word) {
  return is_hole(word) || word.find_first_not_of("-/") == std::string_view::npos;
}

bool is_token(std::string_view word) {
  const auto slash = word.find('/');
  const auto start = word.find('=') + 1;
  return is_empty_token(word) ||
         (slash != std::string_view::npos && start < slash && is_number(word.substr(start, slash - start)) &&
          (is_number(word.substr(slash + 1)) || compass_turns(word.substr(slash + 1))));
}

Board board_of_tokens(std::string_view text, const std::vector<Row>& rows, Size size,
                      const std::vector<Square>& region) {
  std::vector<Square> places = places_of_blocks(text, rows);
  if (places.empty()) places = places_in_rectangle(rows, size, region);
  Board board(size);
  auto place = places.begin();
  for (const Row& row : rows) {
    try {
      for (const auto word : row.words) {
        Board::Cell& cell = board[*place++];
        if (!is_empty_token(word)) cell = parse_placement(word);
      }
    } catch (const InputError& error) {
      throw LineError(row.line, error.what());
    }
  }
  return board;
}

}  // namespace edgematch::detail
