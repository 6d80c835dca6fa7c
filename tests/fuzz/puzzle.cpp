// Every puzzle format and layout, named or detected. What is read must survive a round trip through JSON.
#include "fuzz.hpp"
#include "model/text.hpp"

using namespace edgematch;

void fuzz(std::uint8_t variant, std::string_view text) {
  ReadOptions options{.must_be_fillable = (variant & 16U) != 0};
  if ((variant & 15U) <= static_cast<unsigned>(PuzzleFormat::url))
    options.format = static_cast<PuzzleFormat>(variant & 15U);
  if ((variant & 32U) != 0) options.size = Size{3, 2};
  // The options that take text get a line each.
  if ((variant & 64U) != 0) options.columns = parse_columns(detail::take_line(text));
  if ((variant & 128U) != 0) {
    options.rim = detail::take_line(text);
    options.pieces_turn = options.rim->size() % 2 == 1;
  }
  Puzzle puzzle = parse_puzzle(text, options).puzzle;
  puzzle.name.clear();
  puzzle.ids.clear();
  try {
    const Puzzle back = parse_puzzle(format_puzzle(puzzle), {.must_be_fillable = false}).puzzle;
    require(back == puzzle);
  } catch (const InputError&) {
    require(false);
  }
}
