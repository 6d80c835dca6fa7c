#include <iostream>

#include "board_list.hpp"
#include "interrupt.hpp"
#include "puzzle_arguments.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct StartsArguments : PuzzleArguments {
  std::string output;
};

ExitStatus run_starts(const StartsArguments& options) {
  const Puzzle as_read = options.puzzle(options.values.has("goal") ? Fillable::optional : Fillable::required);
  const Problem problem = options.problem_of(as_read);
  auto search = options.values.read(StartOptions{.on_warning = Console::warn});
  search.guidance = options.guidance(as_read);
  const Interrupt interrupt([] { return stopped_early; });
  search.stop = interrupt.token();
  BoardList boards(options, problem.puzzle, options.output, "boards");
  Waiting waiting(options, "searching for starts");
  std::uint64_t found = 0;
  const auto on_board = [&](const Board& board) {
    if (found++ == 0) waiting.end();
    boards.add(board);
    return Next::more;
  };
  const Result result = options.solver().find_starts(problem, on_board, search);
  waiting.end();
  if (options.json) {
    Json json = Json::parse(format_json(result));
    for (const char* key : {"whole", "solutions", "distinct"}) json.erase(key);
    json["starts"] = found;
    boards.close_json(json);
  } else {
    boards.close_text([&] {
      std::cout << "starts     " << with_commas(found) << "\nnodes      " << with_commas(result.nodes)
                << "\ntime       " << duration_text(result.seconds) << ", stopped by the "
                << stopped_by(result.status) << '\n';
      print_statistics(result.devices);
    });
  }
  return result.status == Status::width ? finished : stopped_early;
}

}  // namespace

void add_starts(CommandLine& line) {
  StartsArguments& options =
      line.verb("starts", run_starts, "List the best partial boards that a guided search has at one depth",
                "starts e2.json --goal joins --order rows --depth 128 --differ-within 16 -o starts.txt\n  "
                "edgematch maximize e2.json --starts starts.txt");
  line.output_file("-o,--output", options.output, "FILE", "One board to a line. Default: standard output");
  options.add_puzzle_to(line);
  line.offer<Problem>();
  line.offer("goal", "What the starts are for. Default: solutions, so that they have no faults");
  line.offer("width", "The nodes that the search keeps at each depth (default 100000)");
  line.offer("order");
  line.offer<StartOptions>({"Plan"});
  options.add_guidance_to(line);
  line.offer<SolverOptions>();
}

}  // namespace cli
