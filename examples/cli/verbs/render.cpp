#include "puzzle_arguments.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct RenderArguments : PuzzleArguments {
  std::string output;
  std::string board_file;
};

ExitStatus run_render(const RenderArguments& options) {
  const Puzzle puzzle = options.puzzle(Fillable::optional);
  Board board(puzzle.size);
  for (const Hint& hint : puzzle.hints) board[hint.square] = hint.placement;
  if (!options.board_file.empty()) board = options.board(options.board_file, puzzle);
  const auto url = verify(puzzle, board).valid ? viewer_url(puzzle, board) : std::nullopt;
  const std::string text = !options.output.empty() ? render_svg(puzzle, board)
                           : options.json          ? render_text(puzzle, board)
                                                   : board_picture(puzzle, board) + (url ? *url + "\n" : "");
  options.deliver(text, options.output, {{"url", url ? Json(*url) : Json()}});
  return finished;
}

}  // namespace

void add_render(CommandLine& line) {
  RenderArguments& options = line.verb("render", run_render, "Draw a board, in the terminal or as SVG",
                                       "render six.json board.txt -o board.svg");
  line.output_file("-o,--output", options.output, "FILE.svg", "Write SVG; - is standard output");
  options.add_puzzle_to(line);
  line.text("board", options.board_file, "BOARD", "A board file or a viewer URL; default: the hints");
  line.uses_files([&](NamedFiles& files) { files.reads("the board", options.board_file); });
}

}  // namespace cli
