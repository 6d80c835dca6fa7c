#pragma once

// A caller's callback may throw anything, our own error types included: it may well use another Solver. So
// what it throws travels through the search inside a CallbackFailure, where no handler can take it for a
// fault of our device, and comes out unchanged at the end.
#include <exception>
#include <functional>

namespace edgematch::detail {

struct CallbackFailure {
  std::exception_ptr thrown;
};

/// A wrapper that refers to `callback`. An empty callback gives an empty wrapper.
template <class Answer, class... Arguments>
std::function<Answer(Arguments...)> guarded(const std::function<Answer(Arguments...)>& callback) {
  if (!callback) return {};
  return [&callback](Arguments... arguments) -> Answer {
    try {
      return callback(arguments...);
    } catch (...) {
      throw CallbackFailure{std::current_exception()};
    }
  };
}

/// Runs a search that has guarded callbacks, and rethrows what they threw.
template <class Search>
auto with_guarded_callbacks(Search search) {
  try {
    return search();
  } catch (const CallbackFailure& failure) {
    std::rethrow_exception(failure.thrown);
  }
}

}  // namespace edgematch::detail
