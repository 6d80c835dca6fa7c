#include "search.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct SolveArguments : SearchFlags {
  std::optional<std::uint64_t> limit;
  bool all = false;
  std::optional<std::uint64_t> sample;
  std::string search = "auto";
  WidthFlag width;
};

ExitStatus run_solve(const SolveArguments& options) {
  if (options.limit == 0U) throw InputError("--limit must be at least 1");
  Wanted wanted{options.all || options.sample ? UINT64_MAX : options.limit.value_or(1),
                parse_search(options.search),
                options.width.read(),
                {}};
  if (options.sample) wanted.sample = SampleSize{*options.sample};
  // A hunt finds the first board sooner, but never the last.
  if (options.all && wanted.search == Search::automatic && !wanted.width) wanted.search = Search::exact;
  return run_search(options, wanted);
}

}  // namespace

void add_solve(CommandLine& line) {
  SolveArguments& options =
      line.verb("solve", run_solve, "Find one board, several, or all",
                "solve six.json --all\n  edgematch solve e2.json --region E5:F6 --all > blocks.txt");
  line.number("--limit", options.limit, "Stop after this many boards (default 1)");
  line.flag("--all", options.all, "One board for each distinct solution").excludes("--limit");
  line.number("--sample", options.sample, "Count, and draw this many uniformly from all solutions, by --seed")
      .excludes("--limit")
      .excludes("--all");
  line.text("--search", options.search, "auto|exact|guided",
            "Default: the one that should find a board sooner");
  options.width.add_to(line);
  options.add_to(line);
}

}  // namespace cli
