#include "search.hpp"
#include "verbs/verbs.hpp"

namespace cli {
namespace {

using namespace edgematch;

ExitStatus run(const SearchFlags& options) { return run_search(options, std::nullopt); }

}  // namespace

void add_count(CommandLine& line) {
  line.verb("count", run, "Count every solution",
            "count six.json\n  edgematch count e2.json --region A1:C3 --no-hints")
      .add_to(line);
}

}  // namespace cli
