#include <iostream>

#include "puzzle_arguments.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct VerifyArguments : PuzzleArguments {
  std::string board_file;
};

ExitStatus run_verify(const VerifyArguments& options) {
  const Puzzle puzzle = options.puzzle(Fillable::optional);
  const Verdict verdict = verify(puzzle, options.board(options.board_file, puzzle));
  if (options.json) {
    std::cout << format_json(verdict) << '\n';
  } else {
    for (const Fault& fault : verdict.faults) std::cout << fault.description << '\n';
    std::cout << (verdict.solved  ? "solved"
                  : verdict.valid ? "valid, but not solved"
                                  : "not valid")
              << ": " << verdict.score << " of " << verdict.joins << " joins match, " << verdict.placed
              << " of " << puzzle.size.squares() << " squares are filled"
              << (puzzle.hints.empty() ? ""
                  : verdict.hints_held ? ", the hints are held"
                                       : ", the hints are not held")
              << '\n';
  }
  return verdict.faults.empty() ? finished : fault_found;
}

}  // namespace

void add_verify(CommandLine& line) {
  VerifyArguments& options =
      line.verb("verify", run_verify, "Check a board",
                "verify six.json board.txt\n  edgematch verify e2.json 'https://e2.bucas.name/#...'");
  options.add_puzzle_to(line);
  line.text("board", options.board_file, "BOARD", "A board file or a viewer URL").required();
  line.uses_files([&](NamedFiles& files) { files.reads("the board", options.board_file); });
}

}  // namespace cli
