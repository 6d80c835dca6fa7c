#include <iostream>

#include "puzzle_arguments.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

ExitStatus run_rank(const PuzzleArguments& options) {
  const Problem problem = options.problem();
  Waiting waiting(options, "finding the units", Waiting::OnSignal::request_stop);
  const auto on_progress = [&](double share) { waiting.set_text(percent(share) + " of the units ranked"); };
  const auto best = rank_units(
      problem, options.values.read(RankOptions{.stop = waiting.token(), .on_progress = on_progress}));
  waiting.end();
  const ExitStatus status = waiting.token().stop_requested() ? stopped_early : finished;
  if (status != finished) Console::warn("stopped by the signal, so these are the best of only some units");
  if (options.json) {
    Json json = Json::parse(format_json(best));
    if (status != finished) json["status"] = "stopped";
    print_json(json);
    return status;
  }
  // All but the number is a comment, so that `--units` reads the list as it stands.
  for (const RankedUnit& unit : best) {
    std::cout << static_cast<std::uint64_t>(unit.unit) << "  # " << three_digits(unit.solutions)
              << " solutions in " << three_digits(unit.nodes) << " nodes:";
    for (const Hint& hint : unit.board.as_hints())
      std::cout << ' ' << to_string(hint.square) << '=' << to_string(hint.placement);
    std::cout << '\n';
  }
  return status;
}

}  // namespace

void add_rank(CommandLine& line) {
  PuzzleArguments& options = line.verb(
      "rank", run_rank, "List work units, the most solutions per node first",
      "rank ten.txt --order rows --split-depth 10 > best.txt\n  edgematch solve ten.txt --order rows "
      "--split-depth 10 --units @best.txt");
  options.add_puzzle_to(line);
  line.offer<Problem>();
  line.offer<RankOptions>();
}

}  // namespace cli
