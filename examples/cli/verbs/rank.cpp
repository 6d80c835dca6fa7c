#include <iostream>

#include "flags/run_flags.hpp"
#include "text_results.hpp"
#include "verbs/verbs.hpp"
#include "waiting.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct RankArguments : Console {
  std::optional<std::size_t> limit;
  ProblemFlags problem;
  UnitsFlag units;
  ShardFlag shard;
};

ExitStatus run_rank(const RankArguments& options) {
  const Problem problem = options.problem.read(options);
  Waiting waiting(options, "finding the units", Waiting::OnSignal::request_stop);
  const auto best =
      rank_units(problem, {options.problem.plan(), options.units.read(), options.shard.read(),
                           options.limit.value_or(RankOptions{}.keep), waiting.token(),
                           [&](double share) { waiting.set_text(percent(share) + " of the units ranked"); }});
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
  RankArguments& options = line.verb(
      "rank", run_rank, "List work units, the most solutions per node first",
      "rank ten.txt --order rows --split-depth 10 > best.txt\n  edgematch solve ten.txt --order rows "
      "--split-depth 10 --units @best.txt");
  line.number("--limit", options.limit, "How many to list (default 1000)");
  options.problem.add_to(line);
  line.group("Run");
  options.units.add_to(line, "Only these work units, in this order");
  options.shard.add_to(line);
}

}  // namespace cli
