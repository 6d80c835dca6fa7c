#include "search.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

ExitStatus run_count(const SearchArguments& options) { return run_search(options, std::nullopt); }

}  // namespace

void add_count(CommandLine& line) {
  SearchArguments& options =
      line.verb("count", run_count, "Count every solution",
                "count six.json\n  edgematch count e2.json --region A1:C3 --no-hints --tally");
  options.add_to(line);
  line.output_file("--write-weights", options.tally_weights, "FILE.csv",
                   "Make a tally, and write it as a file for --weights");
}

}  // namespace cli
