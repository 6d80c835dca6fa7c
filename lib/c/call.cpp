#include "call.hpp"

#include "handles.hpp"

namespace edgematch::c {

Call::Call(const edgematch_options* given, Calls kind, const char* name)
    : options_(given ? *given : edgematch_options{}),
      on_callers_stop_(options_.search.stop, [this] { stop_.request_stop(); }) {
  for (const auto& [option, calls] : options_.given) {
    if ((calls & kind) == 0)
      throw InputError(std::string(name) + " does not take the option '" + option + "'");
  }
}

Problem Call::problem(const edgematch_puzzle* puzzle) const {
  Problem whole = puzzle_of(puzzle);
  whole.region = options_.region;
  whole.excluded = options_.excluded;
  return whole;
}

std::function<void(const std::string&)> Call::on_warning() {
  if (!options_.on_warning.function) return {};
  return [this](const std::string& message) { tell(options_.on_warning, message.c_str()); };
}

void Call::report(const Progress& progress, Score score) {
  const std::string nodes = progress.nodes.to_string();
  const std::string solutions = progress.solutions.to_string();
  const edgematch_progress plain{.share_done = progress.share_done,
                                 .seconds = progress.elapsed.count(),
                                 .seconds_left = progress.time_left.value_or(Seconds{-1}).count(),
                                 .nodes = nodes.c_str(),
                                 .solutions = solutions.c_str(),
                                 .score = static_cast<int>(score)};
  tell(options_.on_progress, &plain);
}

Next Call::next_after(int answer) {
  if (answer == EDGEMATCH_CONTINUE) return Next::more;
  if (answer == EDGEMATCH_STOP) return Next::stop;
  throw CodedError(EDGEMATCH_ERROR_CALLBACK, "a callback failed with " + std::to_string(answer));
}

}  // namespace edgematch::c
