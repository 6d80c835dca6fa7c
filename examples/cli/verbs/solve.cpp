#include "search.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct SolveArguments : SearchArguments {
  std::optional<std::uint64_t> limit;
  bool all = false;
  std::optional<std::uint64_t> sample;
};

ExitStatus run_solve(const SolveArguments& options) {
  Wanted wanted{options.all || options.sample ? UINT64_MAX : options.limit.value_or(1)};
  if (options.sample) wanted.sample = SampleSize{*options.sample};
  return run_search(options, wanted);
}

}  // namespace

void add_solve(CommandLine& line) {
  SolveArguments& options =
      line.verb("solve", run_solve, "Find one board, several, or all",
                "solve six.json --all\n  edgematch solve e2.json --region E5:F6 --all > blocks.txt");
  line.number("--limit", options.limit, UINT64_MAX, "Stop after this many boards (default 1)");
  line.flag("--all", options.all, "One board for each distinct solution").excludes("--limit");
  line.number("--sample", options.sample, static_cast<std::uint64_t>(max_sample_size),
              "Count, and draw this many uniformly from all solutions, by --seed")
      .excludes("--limit")
      .excludes("--all");
  options.add_to(line);
  options.add_guidance_to(line);
}

}  // namespace cli
