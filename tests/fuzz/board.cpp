// Every board format and layout. What is read must be safe to verify and to draw.
#include "fuzz.hpp"
#include "model/text.hpp"

using namespace edgematch;

void fuzz(std::uint8_t variant, std::string_view text) {
  static const std::array puzzles{
      generate({.size = {3, 3}, .hints = 1}).puzzle, generate({.size = {2, 1}, .allow_twins = true}).puzzle,
      load_puzzle(EDGEMATCH_SOURCE_DIR "/tests/fixtures/inputs/layouts/base.txt")};
  const Puzzle& puzzle = puzzles.at(variant % puzzles.size());
  BoardReadOptions options;
  if ((variant & 64U) != 0) options.columns = parse_columns(detail::take_line(text));
  const Board board = parse_board(text, puzzle, "board", options);
  const Verdict verdict = verify(puzzle, board);
  require(verdict.score <= verdict.joins && !render_text(puzzle, board).empty() &&
          !render_svg(puzzle, board).empty());
  if (verdict.valid) require(parse_board(format_board(puzzle, board), puzzle) == board);
}
