// Every puzzle format, named or detected. What is read must survive a round trip through JSON.
#include "fuzz.hpp"

using namespace edgematch;

void fuzz(std::uint8_t variant, std::string_view text) {
  ReadOptions options{.must_be_fillable = (variant & 16U) != 0};
  if ((variant & 15U) <= static_cast<unsigned>(PuzzleFormat::url))
    options.format = static_cast<PuzzleFormat>(variant & 15U);
  if ((variant & 32U) != 0) options.size = Size{3, 2};
  Puzzle puzzle = parse_puzzle(text, options).puzzle;
  puzzle.name.clear();
  try {
    const Puzzle back = parse_puzzle(format_puzzle(puzzle), {.must_be_fillable = false}).puzzle;
    require(back == puzzle);
  } catch (const InputError&) {
    require(false);
  }
}
