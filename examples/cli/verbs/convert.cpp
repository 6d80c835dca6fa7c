#include "puzzle_arguments.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct ConvertArguments : PuzzleArguments {
  std::string to;
  std::string output;
  std::string board_file;
};

ExitStatus run_convert(const ConvertArguments& options) {
  const Puzzle puzzle = options.puzzle(Fillable::required);
  if (options.board_file.empty()) {
    const PuzzleFormat format = puzzle_format_for(options.to, options.output);
    options.deliver(format_puzzle(puzzle, format), options.output, {{"format", to_string(format)}});
    return finished;
  }
  const BoardFormat by_name = options.output.ends_with(".json") ? BoardFormat::json : BoardFormat::tokens;
  const BoardFormat format = options.to.empty() ? by_name : parse_board_format(options.to);
  const Board board = options.board(options.board_file, puzzle);
  for (const Fault& fault : verify(puzzle, board).faults) {
    if (fault.kind == Fault::Kind::unknown_piece) throw InputError(fault.description);
  }
  options.deliver(format_board(puzzle, board, format), options.output, {{"format", to_string(format)}});
  return finished;
}

}  // namespace

void add_convert(CommandLine& line) {
  ConvertArguments& options =
      line.verb("convert", run_convert, "Write a puzzle, or a board of it, in another format",
                "convert e2pieces.txt -o e2.json\n  edgematch convert e2.json board.txt --to url");
  line.text("--to", options.to, "NAME",
            "For a puzzle, as --format (default json); for a board, tokens (default), url, json, brendan or "
            "editor");
  line.output_file("-o,--output", options.output, "FILE", "Default: standard output");
  options.add_puzzle_to(line);
  line.text("board", options.board_file, "BOARD", "A board file or a viewer URL");
  line.uses_files([&](NamedFiles& files) { files.reads("the board", options.board_file); });
}

}  // namespace cli
