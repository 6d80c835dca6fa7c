#include "call.hpp"

#include <utility>

#include "handles.hpp"

namespace edgematch::c {

Call::Call(const edgematch_options* given, const char* name)
    : name_(name),
      options_(given ? *given : edgematch_options{}),
      on_callers_stop_(std::in_place, options_.stop, [this] { stop_.request_stop(); }) {}

Call::~Call() {
  const std::lock_guard lock(stop_request_mutex);
  on_callers_stop_.reset();
}

void Call::take_all(AnyOptions into) {
  options_.values.fill(into);
  std::erase_if(options_.values.given, [&](const auto& entry) {
    return entry.first->not_for != name_ && entry.first->field_in(into);
  });
}

std::optional<OptionValue> Call::take(std::string_view name) {
  auto entry = options_.values.given.extract(&option_named(name));
  return entry ? std::optional(std::move(entry.mapped())) : std::nullopt;
}

void Call::refuse_the_rest() const {
  const auto& rest = options_.values.given;
  const std::string left = !rest.empty()               ? rest.begin()->first->name
                           : options_.from             ? "from"
                           : !options_.starts.empty()  ? "starts"
                           : !options_.weights.empty() ? "weights"
                                                       : "";
  if (!left.empty()) throw InputError(name_ + " does not take the option '" + left + "'");
}

Problem Call::problem(const edgematch_puzzle* puzzle) {
  Problem whole = puzzle_of(puzzle);
  take_all(&whole);
  return whole;
}

std::optional<Board> Call::from(Size size) {
  const auto array = std::exchange(options_.from, {});
  return array ? std::optional(board_from_array(size, *array)) : std::nullopt;
}

Guidance Call::guidance(Size size) {
  Guidance own;
  own.weights.size = size;
  own.weights.nats = std::exchange(options_.weights, {});
  const std::vector<std::int16_t> starts = std::exchange(options_.starts, {});
  for (std::span<const std::int16_t> left = starts; !left.empty(); left = left.subspan(array_length(size))) {
    own.starts.push_back(board_from_array(size, left.first(std::min(array_length(size), left.size()))));
  }
  return own;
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
