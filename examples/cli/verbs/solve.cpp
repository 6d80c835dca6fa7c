#include "exact_search.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

struct Options : ExactSearchOptions {
  std::optional<std::uint64_t> limit;
  bool all = false;
};

ExitStatus run(const Options& options) {
  if (options.limit == 0U) throw InputError("--limit must be at least 1");
  return run_exact_search(options, options.all ? UINT64_MAX : options.limit.value_or(1));
}

}  // namespace

void add_solve(CommandLine& line) {
  Options& options =
      line.verb("solve", run, "Find one board, several, or all",
                "solve six.json --all\n  edgematch solve e2.json --region E5:F6 --all > blocks.txt");
  line.number("--limit", options.limit, "Stop after this many boards (default 1)");
  line.flag("--all", options.all, "One board for each distinct solution").excludes("--limit");
  options.add_to(line);
}

}  // namespace cli
